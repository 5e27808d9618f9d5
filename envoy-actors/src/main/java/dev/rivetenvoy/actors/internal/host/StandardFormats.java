package dev.rivetenvoy.actors.internal.host;

import dev.rivetenvoy.actors.internal.value.Binder;
import dev.rivetenvoy.actors.internal.value.CborReader;
import dev.rivetenvoy.actors.internal.value.CborWriter;
import dev.rivetenvoy.actors.internal.value.JsonTrees;
import dev.rivetenvoy.actors.spi.TreeFormats;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The formats that clients use, with none of an application's settings. */
final class StandardFormats implements TreeFormats {
    static final TreeFormats INSTANCE = new StandardFormats();

    private final Binder binder = new Binder(null);

    private StandardFormats() {}

    @Override
    public @Nullable Object toTree(@Nullable Object value) {
        return binder.toTree(value);
    }

    @Override
    public @Nullable Object readJson(byte[] json) {
        return JsonTrees.read(json, false);
    }

    @Override
    public byte[] writeJson(@Nullable Object tree) {
        return JsonTrees.write(tree, false);
    }

    @Override
    public @Nullable Object readCbor(byte[] cbor) {
        return CborReader.read(ByteBuffer.wrap(cbor), true);
    }

    @Override
    public byte[] writeCbor(@Nullable Object tree) {
        return CborWriter.write(tree);
    }
}

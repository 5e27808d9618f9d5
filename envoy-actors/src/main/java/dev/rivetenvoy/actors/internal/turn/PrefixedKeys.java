package dev.rivetenvoy.actors.internal.turn;

import dev.rivetenvoy.actors.internal.store.Cell;
import dev.rivetenvoy.actors.internal.store.KeyRange;
import dev.rivetenvoy.actors.internal.store.StoreKey;
import dev.rivetenvoy.actors.spi.TurnKeys;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The keys under one prefix of the library's space, for another module. */
public record PrefixedKeys(TurnData data, StoreKey space, StoreKey summaryKey) implements TurnKeys {
    @Override
    public Optional<byte[]> get(byte[] key) {
        return valueOf(space.with(key));
    }

    @Override
    public void put(byte[] key, byte[] value) {
        data.put(space.with(key), value, null);
    }

    @Override
    public void delete(byte[] key) {
        data.delete(space.with(key));
    }

    @Override
    public void overwrite(byte[] key, byte @Nullable [] value) {
        data.overwrite(space.with(key), value, null);
    }

    @Override
    public Stream<byte[]> scan(byte[] prefix) {
        return data.stream(KeyRange.under(space.with(prefix)), Function.identity());
    }

    @Override
    public Stream<byte[]> scanAfter(byte[] prefix, byte[] key) {
        return data.stream(
                new KeyRange(space.with(key).with((byte) 0), space.with(prefix).beyond()), Function.identity());
    }

    @Override
    public void abandon(byte[] prefix) {
        data.abandon(KeyRange.under(space.with(prefix)));
    }

    @Override
    public Optional<byte[]> summary() {
        return valueOf(summaryKey);
    }

    @Override
    public void putSummary(byte[] value) {
        data.put(summaryKey, value, null);
    }

    private Optional<byte[]> valueOf(StoreKey key) {
        Cell cell = data.get(key);
        return cell.isPresent() ? Optional.of(cell.bytes()) : Optional.empty();
    }
}

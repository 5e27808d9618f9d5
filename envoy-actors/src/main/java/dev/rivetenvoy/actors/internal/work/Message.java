package dev.rivetenvoy.actors.internal.work;

import dev.rivetenvoy.actors.internal.value.CborReader;
import dev.rivetenvoy.actors.internal.wire.Frame;
import dev.rivetenvoy.protocol.BareReader;
import dev.rivetenvoy.protocol.BareWriter;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * A one-way call from one actor to another, as it is stored and as it travels.
 *
 * @param number rises with each message of its sender, whoever receives it
 * @param arguments the CBOR of their list, as a call would carry them
 */
record Message(long number, long sentMs, String action, byte[] arguments) {
    static Message decode(byte[] bytes) {
        BareReader in = new BareReader(bytes);
        return new Message(in.varint(), in.varint(), in.str(), in.data());
    }

    static List<?> readArguments(byte[] cbor) {
        return Frame.arguments(CborReader.read(ByteBuffer.wrap(cbor), true));
    }

    byte[] encode() {
        return new BareWriter()
                .varint(number)
                .varint(sentMs)
                .str(action)
                .data(arguments)
                .toByteArray();
    }

    List<?> argumentTrees() {
        return readArguments(arguments);
    }
}

package dev.rivetenvoy.actors.internal.gateway;

import dev.rivetenvoy.actors.internal.wire.CallAnswer;
import dev.rivetenvoy.protocol.BareReader;
import dev.rivetenvoy.protocol.BareWriter;
import org.jspecify.annotations.Nullable;

/**
 * What an actor remembers of a call.
 *
 * @param fingerprint of the action and its arguments, for a user's key, and otherwise empty
 * @param answer absent if the call has only begun
 */
@SuppressWarnings("ArrayRecordComponent") // Nothing writes to the array.
record Receipt(
        long writtenMs,
        long number,
        byte[] fingerprint,
        @Nullable CallAnswer answer) {
    static Receipt decode(byte[] bytes) {
        BareReader in = new BareReader(bytes);
        return new Receipt(
                in.i64(), in.varint(), in.data(), in.bool() ? new CallAnswer(in.u16(), true, in.data()) : null);
    }

    byte[] encode() {
        return new BareWriter()
                .i64(writtenMs)
                .varint(number)
                .data(fingerprint)
                .optional(answer, (out, given) -> out.u16(given.status()).data(given.body()))
                .toByteArray();
    }
}

package dev.rivetenvoy.actors.internal.wire;

import dev.rivetenvoy.actors.internal.value.CborReader;
import dev.rivetenvoy.protocol.BareWriter;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A call from the Java caller to a Java host. It is the same over HTTP, on a pooled socket and in process.
 *
 * @param number rises with each call of one caller, and is the same in every attempt
 * @param slot with the number, the call's id. A caller puts one call at a time in a slot, so the actor need only keep
 *     the last answer of each. Absent if the call is never repeated
 * @param idempotencyKey the user's own id, which takes the place of the slot
 * @param repeat whether an earlier attempt may have run
 * @param arguments tagged CBOR
 * @param params JSON
 * @param trace the headers that carry a trace on
 * @param proof of the actor that calls, if one does
 */
@SuppressWarnings("ArrayRecordComponent") // Nothing writes to the array.
public record CallRequest(
        long number,
        @Nullable String slot,
        @Nullable String idempotencyKey,
        boolean repeat,
        String action,
        byte[] arguments,
        @Nullable String params,
        Map<String, String> trace,
        @Nullable PeerProof proof) {
    /** Only a host that remembers calls serves this route, so whatever runs a call from it can take a repeat. */
    public static final String ROUTE = "/call";

    /** A call is repeated for no longer than this after its first attempt. */
    public static final Duration REPEAT_WINDOW = Duration.ofMinutes(5);

    /** Says what {@link #isValidKey} checks. */
    public static final String KEY_RULE = "An idempotency key must have 1 to 255 printable ASCII characters";

    /** The most that a request holds besides its arguments. */
    public static final int MAX_OVERHEAD_BYTES = 128 << 10;

    public static CallRequest read(byte[] bytes) {
        return BareFrames.read(bytes, in -> {
            CallRequest request = new CallRequest(
                    in.varint(),
                    in.bool() ? in.str() : null,
                    in.bool() ? in.str() : null,
                    in.bool(),
                    in.str(),
                    in.data(),
                    in.bool() ? in.str() : null,
                    in.stringMap(),
                    in.optional(PeerProof::read));
            in.end();
            return request;
        });
    }

    /** Returns whether the text can be an idempotency key, which must survive as an HTTP header. */
    public static boolean isValidKey(String key) {
        return !key.isBlank() && key.length() <= 255 && key.chars().allMatch(c -> c >= ' ' && c <= '~');
    }

    public @Nullable Object argumentTree() {
        return CborReader.read(ByteBuffer.wrap(arguments), true);
    }

    public CallRequest withProof(PeerProof signed) {
        return new CallRequest(number, slot, idempotencyKey, repeat, action, arguments, params, trace, signed);
    }

    public byte[] toBytes() {
        return writeSigned(BareFrames.start())
                .stringMap(trace)
                .optional(proof, (out, present) -> present.write(out))
                .toByteArray();
    }

    /** Writes the fields that a proof covers. */
    BareWriter writeSigned(BareWriter out) {
        return out.varint(number)
                .optional(slot, BareWriter::str)
                .optional(idempotencyKey, BareWriter::str)
                .bool(repeat)
                .str(action)
                .data(arguments)
                .optional(params, BareWriter::str);
    }
}

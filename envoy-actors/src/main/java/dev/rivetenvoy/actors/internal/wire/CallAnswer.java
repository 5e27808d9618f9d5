package dev.rivetenvoy.actors.internal.wire;

import dev.rivetenvoy.actors.internal.value.CborReader;
import dev.rivetenvoy.actors.internal.value.CborWriter;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A Java host's answer to a {@link CallRequest}.
 *
 * @param status as in HTTP, so 200 for a result
 * @param settled whether it holds for earlier attempts too, which a refusal by the connect hook does not
 * @param body a result as tagged CBOR, or else a failure
 */
@SuppressWarnings("ArrayRecordComponent") // Nothing writes to the array.
public record CallAnswer(int status, boolean settled, byte[] body) {
    /** Marks an HTTP response as one of these, and not the gateway's or another kind of host's. */
    public static final String HEADER = "x-envoy-call";

    /** An answer with the number of its request. */
    public record Numbered(long number, CallAnswer answer) {}

    public static CallAnswer of(@Nullable Object resultTree) {
        return new CallAnswer(200, true, CborWriter.write(resultTree));
    }

    public static CallAnswer of(int status, boolean settled, Frame.Failure failure) {
        return new CallAnswer(status, settled, BareFrames.writeHttpFailure(failure));
    }

    public static Numbered read(byte[] bytes) {
        return BareFrames.read(bytes, in -> new Numbered(in.varint(), new CallAnswer(in.u16(), in.bool(), in.data())));
    }

    public byte[] toBytes(long number) {
        return BareFrames.start()
                .varint(number)
                .u16(status)
                .bool(settled)
                .data(body)
                .toByteArray();
    }

    public boolean succeeded() {
        return status == 200;
    }

    public @Nullable Object result() {
        return CborReader.read(ByteBuffer.wrap(body), true);
    }

    public Frame.Failure failure() {
        return BareFrames.readHttpFailure(body);
    }
}

package dev.rivetenvoy.actors.internal.wire;

import dev.rivetenvoy.actors.internal.value.CborReader;
import dev.rivetenvoy.actors.internal.value.CborWriter;
import dev.rivetenvoy.actors.internal.value.InvalidValueException;
import dev.rivetenvoy.protocol.BareReader;
import dev.rivetenvoy.protocol.BareWriter;
import dev.rivetenvoy.protocol.MalformedMessageException;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The {@code bare} encoding, in both directions. Reading throws {@link InvalidValueException}. */
public final class BareFrames {
    private static final int VERSION = 4;

    /** What clients send is the same in version 3. */
    private static final int OLDEST_VERSION = 3;

    private BareFrames() {}

    public static byte[] write(Frame frame) {
        BareWriter out = start();
        if (frame instanceof Frame.ActionResponse response) {
            value(out.tag(2).varint(response.id()), response.output());
        } else if (frame instanceof Frame.Emitted event) {
            value(out.tag(3).str(event.name()), event.args());
        } else if (frame instanceof Frame.Init init) {
            out.tag(0).str(init.actorId()).str(init.connectionId());
        } else if (frame instanceof Frame.Failure failure) {
            failure(out.tag(1), failure)
                    .optional(failure.actionId(), BareWriter::varint)
                    .bool(false);
        } else if (frame instanceof Frame.ActionRequest request) {
            value(out.tag(0).varint(request.id()).str(request.name()), request.args());
        } else if (frame instanceof Frame.Subscription subscription) {
            out.tag(1).str(subscription.eventName()).bool(subscription.subscribe());
        }
        return out.toByteArray();
    }

    public static Frame readToHost(byte[] message) {
        return read(message, in -> {
            Frame frame = in.tag("message", 2) == 0
                    ? new Frame.ActionRequest(in.varint(), in.str(), Frame.arguments(value(in)))
                    : new Frame.Subscription(in.str(), in.bool());
            in.end();
            return frame;
        });
    }

    public static Frame readToClient(byte[] message) {
        return read(message, in -> switch (in.tag("message", 4)) {
            case 0 -> new Frame.Init(in.str(), in.str());
            case 1 -> failure(in).answering(in.optional(BareReader::varint));
            case 2 -> new Frame.ActionResponse(in.varint(), value(in));
            default -> new Frame.Emitted(in.str(), Frame.arguments(value(in)));
        });
    }

    /** Writes the HTTP body of an action's arguments or of its result. */
    public static byte[] writeValue(@Nullable Object tree) {
        return value(start(), tree).toByteArray();
    }

    /** Like {@link #writeValue}, for a value that is already CBOR. */
    public static byte[] wrapValue(byte[] cbor) {
        return start().data(cbor).toByteArray();
    }

    /** Returns the CBOR inside such a body. */
    public static byte[] unwrapValue(byte[] body) {
        return read(body, BareReader::data);
    }

    public static @Nullable Object readValue(byte[] body) {
        return read(body, in -> {
                    Optional<Object> tree = Optional.ofNullable(value(in));
                    in.end();
                    return tree;
                })
                .orElse(null);
    }

    public static byte[] writeHttpFailure(Frame.Failure failure) {
        return failure(start(), failure).bool(false).toByteArray();
    }

    public static Frame.Failure readHttpFailure(byte[] body) {
        return read(body, BareFrames::failure);
    }

    static BareWriter start() {
        return new BareWriter().u16(VERSION);
    }

    static <T> T read(byte[] bytes, Function<BareReader, T> reader) {
        try {
            BareReader in = new BareReader(bytes);
            int version = in.u16();
            if (version < OLDEST_VERSION || version > VERSION) {
                throw InvalidValueException.undecodable("it has bare version " + version + ", and this host reads "
                        + OLDEST_VERSION + " and " + VERSION);
            }
            return reader.apply(in);
        } catch (MalformedMessageException malformed) {
            throw InvalidValueException.undecodable(String.valueOf(malformed.getMessage()));
        }
    }

    static BareWriter value(BareWriter out, @Nullable Object tree) {
        return out.data(CborWriter.write(tree));
    }

    static @Nullable Object value(BareReader in) {
        return CborReader.read(ByteBuffer.wrap(in.data()), true);
    }

    private static BareWriter failure(BareWriter out, Frame.Failure failure) {
        return out.str(failure.group())
                .str(failure.code())
                .str(failure.message())
                .optional(failure.metadata(), BareFrames::value);
    }

    private static Frame.Failure failure(BareReader in) {
        return new Frame.Failure(in.str(), in.str(), in.str(), in.bool() ? value(in) : null, null);
    }
}

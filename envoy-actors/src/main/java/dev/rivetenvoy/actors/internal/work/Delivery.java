package dev.rivetenvoy.actors.internal.work;

import dev.rivetenvoy.actors.internal.invoke.RefusedException;
import dev.rivetenvoy.actors.internal.store.StoreKey;
import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.protocol.BareReader;
import dev.rivetenvoy.protocol.BareWriter;
import dev.rivetenvoy.protocol.MalformedMessageException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A batch of messages from one sender, in order. It travels as the only argument of a reserved action.
 *
 * @param sender a random name that the sender drew, since the engine may give its id to a later actor
 */
public record Delivery(String sender, List<byte[]> messages) {
    public static final String ACTION = "$deliver";

    private static final int MAX_SENDER_BYTES = 64;

    /**
     * The answer to a delivery.
     *
     * @param through the number of the sender's last message that the receiver is done with
     * @param waitMs how long the sender should wait before it delivers the rest
     */
    record Receipt(long through, long waitMs) {
        static Receipt fromTree(@Nullable Object tree) {
            if (tree instanceof List<?> list
                    && list.size() >= 2
                    && list.get(0) instanceof Number through
                    && list.get(1) instanceof Number wait) {
                return new Receipt(through.longValue(), wait.longValue());
            }
            throw new IllegalStateException("The receiver's answer to a delivery of messages cannot be read");
        }

        List<Long> toTree() {
            return List.of(through, waitMs);
        }
    }

    static Delivery fromArguments(List<?> arguments) {
        try {
            if (arguments.size() == 1 && arguments.get(0) instanceof byte[] bytes) {
                BareReader in = new BareReader(bytes);
                Delivery delivery = new Delivery(in.str(), in.list(BareReader::data));
                delivery.messages.forEach(Message::decode);
                if (StoreKey.canHold(delivery.sender, MAX_SENDER_BYTES)) {
                    return delivery;
                }
            }
        } catch (MalformedMessageException malformed) {
            // Refused below.
        }
        throw new RefusedException(400, ErrorCodes.ACTOR_INVALID_REQUEST, "The delivery of messages cannot be read");
    }

    List<?> toArguments() {
        return List.<Object>of(
                new BareWriter().str(sender).list(messages, BareWriter::data).toByteArray());
    }
}

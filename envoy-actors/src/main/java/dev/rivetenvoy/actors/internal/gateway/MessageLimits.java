package dev.rivetenvoy.actors.internal.gateway;

import dev.rivetenvoy.actors.internal.invoke.RefusedException;
import dev.rivetenvoy.client.spi.ErrorCodes;

/** The longest call that an actor type takes, and the longest result or event that it gives, as they are encoded. */
public record MessageLimits(int maxIncomingBytes, int maxOutgoingBytes) {
    void checkIncoming(int bytes) {
        if (bytes > maxIncomingBytes) {
            throw new RefusedException(
                    400,
                    ErrorCodes.MESSAGE_INCOMING_TOO_LONG,
                    "The message is longer than " + maxIncomingBytes + " bytes");
        }
    }

    /** Returns the message, or throws if it is too long. */
    byte[] checkOutgoing(byte[] message) {
        if (message.length > maxOutgoingBytes) {
            throw new RefusedException(
                    400,
                    ErrorCodes.MESSAGE_OUTGOING_TOO_LONG,
                    "The message has " + message.length + " bytes, and the limit is " + maxOutgoingBytes);
        }
        return message;
    }
}

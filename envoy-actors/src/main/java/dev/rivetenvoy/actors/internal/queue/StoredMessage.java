package dev.rivetenvoy.actors.internal.queue;

import dev.rivetenvoy.protocol.BareReader;
import dev.rivetenvoy.protocol.BareWriter;

/**
 * One message of a queue.
 *
 * @param number rises by one with each message that the queue accepts
 * @param ticket names the place where its outcome is kept, or is empty
 * @param body in the stored form of the queue's type
 */
@SuppressWarnings("ArrayRecordComponent") // Nothing writes to the array.
public record StoredMessage(long number, long acceptedMs, String ticket, byte[] body) {
    static StoredMessage decode(long number, byte[] stored) {
        BareReader in = new BareReader(stored);
        return new StoredMessage(number, in.i64(), in.str(), in.data());
    }

    /** The number is left out, because it follows from the message's place. */
    byte[] encode() {
        return new BareWriter().i64(acceptedMs).str(ticket).data(body).toByteArray();
    }
}

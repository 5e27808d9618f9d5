package dev.rivetenvoy.actors.internal.queue;

/**
 * Leads from a message to the senders that wait for it.
 *
 * @param ticket names the place where its outcome is kept, or is empty
 */
public record ReplyAddress(String queue, long number, String ticket) {
    static ReplyAddress parse(String text) {
        String[] parts = text.split(":", 3);
        return new ReplyAddress(parts[2], Long.parseLong(parts[0]), parts[1]);
    }

    String toText() {
        return number + ":" + ticket + ":" + queue;
    }
}

package dev.rivetenvoy.client.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;

/** Writes server-sent events. Each is sent at once. Line breaks in data stay data. */
public final class EventStream {
    /** Writes a stream of events. It runs as a {@link BodyWriter} does. */
    @FunctionalInterface
    public interface Source {
        /**
         * Writes the events. The stream ends when this returns.
         *
         * @param events where to write them
         * @throws Exception to break the response
         */
        void write(EventStream events) throws Exception;
    }

    private final OutputStream out;

    EventStream(OutputStream out) {
        this.out = out;
    }

    /** Sends an unnamed event. */
    public void send(String data) throws IOException {
        write(lines("data", data));
    }

    /** Sends a named event. */
    public void send(String event, String data) throws IOException {
        write(line("event", event) + lines("data", data));
    }

    /** Sends a named event with an id, which a browser gives back as {@code last-event-id} when it reconnects. */
    public void send(String event, String id, String data) throws IOException {
        write(line("event", event) + line("id", id) + lines("data", data));
    }

    /** Sends a comment, which clients ignore. It keeps an idle connection open. */
    public void comment(String text) throws IOException {
        write(lines("", text));
    }

    private void write(String fields) throws IOException {
        out.write((fields + "\n").getBytes(UTF_8));
        out.flush();
    }

    private static String line(String field, String value) {
        if (value.chars().anyMatch(c -> c == '\n' || c == '\r' || c == 0)) {
            throw new IllegalArgumentException(
                    "The " + field + " of a server-sent event must not hold a line break or NUL");
        }
        return field + ": " + value + "\n";
    }

    private static String lines(String field, String text) {
        return field + ": " + text.replace("\r\n", "\n").replace('\r', '\n').replace("\n", "\n" + field + ": ") + "\n";
    }
}

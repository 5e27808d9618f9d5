package dev.rivetenvoy.harness.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A client's WebSocket, read one message at a time. */
public final class ClientSocket implements AutoCloseable {
    public record Close(int code, String reason) {}

    private final BlockingQueue<Object> inbox = new LinkedBlockingQueue<>();
    private final CompletableFuture<Close> closed = new CompletableFuture<>();
    private final WebSocket socket;

    ClientSocket(URI uri, String token) {
        socket = Gateway.HTTP
                .newWebSocketBuilder()
                .connectTimeout(Gateway.TIMEOUT)
                .header("x-rivet-token", token)
                .subprotocols("rivet")
                .buildAsync(uri, new Listener())
                .join();
    }

    public void send(String text) {
        socket.sendText(text, true).join();
    }

    public void send(byte[] bytes) {
        socket.sendBinary(ByteBuffer.wrap(bytes), true).join();
    }

    /** Sends text and returns the next message. */
    public String ask(String text) {
        send(text);
        return nextText();
    }

    public String nextText() {
        return next(String.class);
    }

    public byte[] nextBytes() {
        return next(byte[].class);
    }

    public boolean isOpen() {
        return !closed.isDone();
    }

    /** Waits for the other side to close. A connection that breaks gives 1006. */
    public Close awaitClose() {
        return closed.copy()
                .orTimeout(Gateway.TIMEOUT.toSeconds(), TimeUnit.SECONDS)
                .join();
    }

    public void close(int code, String reason) {
        socket.sendClose(code, reason).join();
    }

    /** Drops the connection, with no closing handshake. */
    @Override
    public void close() {
        socket.abort();
    }

    private <T> T next(Class<T> type) {
        try {
            Object message = inbox.poll(Gateway.TIMEOUT.toSeconds(), TimeUnit.SECONDS);
            assertThat(message).as("the next message").isInstanceOf(type);
            return type.cast(message);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    private final class Listener implements WebSocket.Listener {
        private final StringBuilder text = new StringBuilder();
        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

        @Override
        public void onOpen(WebSocket opened) {
            opened.request(Long.MAX_VALUE);
        }

        @Override
        public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
            text.append(part);
            if (last) {
                inbox.add(text.toString());
                text.setLength(0);
            }
            return null;
        }

        @Override
        public CompletionStage<?> onBinary(WebSocket from, ByteBuffer part, boolean last) {
            byte[] copy = new byte[part.remaining()];
            part.get(copy);
            bytes.writeBytes(copy);
            if (last) {
                inbox.add(bytes.toByteArray());
                bytes.reset();
            }
            return null;
        }

        @Override
        public CompletionStage<?> onClose(WebSocket from, int code, String reason) {
            closed.complete(new Close(code, reason));
            inbox.add(closed.join());
            return null;
        }

        @Override
        public void onError(WebSocket from, Throwable error) {
            var unused = onClose(from, 1006, error.toString());
        }
    }
}

package dev.rivetenvoy.devkit.internal.jdk;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rivetenvoy.client.spi.Platform;
import dev.rivetenvoy.devkit.internal.engine.SocketCall;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;

/** One of the JDK's WebSockets, joined to the in-memory engine. Messages arrive whole. */
@SuppressWarnings("FutureReturnValueIgnored") // A listener's stage only says when a buffer may be reused, and none is.
public final class RawSocket implements WebSocket, SocketCall.Client {
    private final SocketCall call;
    private final Listener listener;
    private final Deliveries deliveries;
    private final StringBuilder text = new StringBuilder();
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private volatile boolean inputClosed;
    private volatile boolean outputClosed;

    public RawSocket(Platform platform, SocketCall call, Listener listener) {
        this.call = call;
        this.listener = listener;
        deliveries = new Deliveries(platform);
        deliver(false, () -> listener.onOpen(this));
    }

    @Override
    public synchronized CompletableFuture<WebSocket> sendText(CharSequence part, boolean last) {
        text.append(part);
        return send(() -> {
            if (last) {
                call.send(text.toString().getBytes(UTF_8), false);
                text.setLength(0);
            }
        });
    }

    @Override
    public synchronized CompletableFuture<WebSocket> sendBinary(ByteBuffer part, boolean last) {
        byte[] copy = new byte[part.remaining()];
        part.get(copy);
        bytes.writeBytes(copy);
        return send(() -> {
            if (last) {
                call.send(bytes.toByteArray(), true);
                bytes.reset();
            }
        });
    }

    /** The gateway answers a ping itself. */
    @Override
    public CompletableFuture<WebSocket> sendPing(ByteBuffer message) {
        return send(() -> deliver(true, () -> listener.onPong(this, message)));
    }

    @Override
    public CompletableFuture<WebSocket> sendPong(ByteBuffer message) {
        return send(() -> {});
    }

    @Override
    public CompletableFuture<WebSocket> sendClose(int code, String reason) {
        return send(() -> {
            outputClosed = true;
            call.close(code, reason);
        });
    }

    @Override
    public void request(long more) {
        deliveries.request(more);
    }

    @Override
    public String getSubprotocol() {
        return "rivet";
    }

    @Override
    public boolean isOutputClosed() {
        return outputClosed;
    }

    @Override
    public boolean isInputClosed() {
        return inputClosed;
    }

    @Override
    public void abort() {
        inputClosed = true;
        outputClosed = true;
        call.abort();
    }

    @Override
    public void received(byte[] message, boolean binary) {
        if (binary) {
            deliver(true, () -> listener.onBinary(this, ByteBuffer.wrap(message), true));
        } else {
            deliver(true, () -> listener.onText(this, new String(message, UTF_8), true));
        }
    }

    @Override
    public void closed(int code, String reason) {
        deliver(true, () -> {
            inputClosed = true;
            outputClosed = true;
            listener.onClose(this, code, reason);
        });
    }

    @Override
    public void broke(boolean connected) {
        closed(1006, "");
    }

    private CompletableFuture<WebSocket> send(Runnable step) {
        if (outputClosed) {
            return CompletableFuture.failedFuture(new IOException("Output closed"));
        }
        step.run();
        return CompletableFuture.completedFuture(this);
    }

    private void deliver(boolean needsDemand, Runnable event) {
        deliveries.add(needsDemand, () -> {
            try {
                if (!inputClosed) {
                    event.run();
                }
            } catch (RuntimeException failure) {
                abort();
                listener.onError(this, failure);
            }
        });
    }
}

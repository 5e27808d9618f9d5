package dev.rivetenvoy.client.internal.tunnel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.rivetenvoy.client.http.WebSocket;
import dev.rivetenvoy.client.http.WebSocketMessage;
import dev.rivetenvoy.client.internal.observe.Counters;
import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.protocol.TunnelUp;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CodingErrorAction;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What an actor holds of a WebSocket. */
final class ActorWebSocket extends ParsedRequestHead implements WebSocket {
    private static final int MAX_REASON_BYTES = 123;
    private static final int MAX_ATTACHMENT_BYTES = 64 * 1024;
    private static final byte[] NO_ATTACHMENT = new byte[0];

    private final SocketTunnel tunnel;
    private volatile boolean hibernates;
    private volatile boolean allowsSleep;
    private volatile @Nullable Object attachment;

    /** The attachment as it is stored, if the socket hibernates. */
    private volatile byte[] json = NO_ATTACHMENT;

    ActorWebSocket(SocketTunnel tunnel, String target, Map<String, String> headers) {
        super(target, "/websocket", headers);
        this.tunnel = tunnel;
    }

    ActorWebSocket(SocketTunnel tunnel, SocketRecord record) {
        this(tunnel, record.target(), record.headers());
        hibernates = true;
        json = record.attachment();
    }

    @Override
    public String id() {
        return HexFormat.of().toHexDigits(tunnel.id);
    }

    @Override
    public void send(WebSocketMessage message) {
        int limit = tunnel.services.engine().maxSocketMessageBytes(tunnel.line);
        if (message.bytes().length > limit) {
            throw new IllegalArgumentException("A WebSocket message has " + message.bytes().length
                    + " bytes, and the engine takes at most " + limit);
        }
        if (!tunnel.output.send(new TunnelUp.SocketMessage(message.bytes(), message.isBinary()))) {
            tunnel.services.counters().count(Counters.Kind.DROPPED_SLOW_SOCKET);
            close(1013, ErrorCodes.WS_SEND_TIMEOUT);
        }
    }

    @Override
    public void close(int code, String reason) {
        WebSocket.checkCloseCode(code);
        // An encoder stops before a character that does not fit.
        ByteBuffer cut = ByteBuffer.allocate(MAX_REASON_BYTES);
        UTF_8.newEncoder().onMalformedInput(CodingErrorAction.REPLACE).encode(CharBuffer.wrap(reason), cut, true);
        tunnel.close(code, new String(cut.array(), 0, cut.position(), UTF_8));
    }

    @Override
    public boolean isOpen() {
        return !tunnel.output.isClosed();
    }

    @Override
    public boolean hibernate() {
        if (!hibernates && tunnel.output.wasAccepted()) {
            throw new IllegalStateException("Call hibernate() in onWebSocket, before anything is sent on the socket");
        }
        if (!hibernates && tunnel.line.hibernatesSockets() && isOpen()) {
            Object value = attachment;
            json = checked(value == null ? NO_ATTACHMENT : toJson(value));
            hibernates = true;
            tunnel.actor.target.storage().await(tunnel.save());
        }
        return hibernates;
    }

    @Override
    public boolean hibernates() {
        return hibernates;
    }

    @Override
    public void attach(Object value) {
        requireNonNull(value, "value");
        if (hibernates) {
            json = checked(toJson(value));
        }
        attachment = value;
        if (hibernates) {
            tunnel.actor.target.storage().await(tunnel.save());
        }
    }

    @Override
    public <T> Optional<T> attachment(Class<T> type) {
        Object value = attachment;
        if (value == null && json.length > 0) {
            try {
                value = tunnel.services.json().read(json, type);
            } catch (IOException unfit) {
                throw new IllegalStateException(
                        "The socket's stored attachment cannot be read as " + type.getName(), unfit);
            }
            attachment = value;
        }
        return Optional.ofNullable(type.cast(value));
    }

    @Override
    public String toString() {
        return "WebSocket[" + id() + " " + path() + "]";
    }

    void allowSleep() {
        allowsSleep = true;
    }

    boolean allowsSleep() {
        return allowsSleep;
    }

    SocketRecord record(long generation, int lastIndex) {
        return new SocketRecord(tunnel.id, target(), headers(), json, generation, lastIndex);
    }

    /** Throws unless the record can be stored, since the loop will write it again and has no caller to throw to. */
    private byte[] checked(byte[] encoded) {
        new SocketRecord(tunnel.id, target(), headers(), encoded, 0, 0).encode();
        return encoded;
    }

    private byte[] toJson(Object value) {
        byte[] encoded;
        try {
            encoded = tunnel.services.json().write(value);
        } catch (IOException unfit) {
            throw new IllegalArgumentException("A hibernating socket's attachment must be writable as JSON", unfit);
        }
        if (encoded.length > MAX_ATTACHMENT_BYTES) {
            throw new IllegalArgumentException("A hibernating socket's attachment has " + encoded.length
                    + " bytes of JSON, and the limit is " + MAX_ATTACHMENT_BYTES);
        }
        return encoded;
    }
}

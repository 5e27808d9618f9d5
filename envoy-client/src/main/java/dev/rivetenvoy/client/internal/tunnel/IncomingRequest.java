package dev.rivetenvoy.client.internal.tunnel;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.exc.InvalidDefinitionException;
import dev.rivetenvoy.client.http.BadRequestException;
import dev.rivetenvoy.client.http.Request;
import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.protocol.TunnelDown;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a handler sees of an HTTP request. */
final class IncomingRequest extends ParsedRequestHead implements Request {
    private final HttpTunnel tunnel;
    private final String method;
    private @Nullable List<Runnable> cancelListeners;
    private @Nullable Consumer<String> streamListener;
    private volatile boolean cancelled;

    IncomingRequest(HttpTunnel tunnel, TunnelDown.RequestStart start) {
        super(start.path(), "/request", start.headers());
        this.tunnel = tunnel;
        this.method = start.method();
    }

    @Override
    public String method() {
        return method;
    }

    @Override
    public InputStream body() {
        return tunnel.body;
    }

    @Override
    public byte[] bytes() {
        try {
            return tunnel.body.whole();
        } catch (IOException cutShort) {
            throw new UncheckedIOException(cutShort);
        }
    }

    @Override
    public <T> T json(Class<T> type) {
        T value;
        try {
            value = tunnel.services.json().read(bytes(), type);
        } catch (InvalidDefinitionException unusableType) {
            throw new IllegalArgumentException("JSON cannot be read as " + type.getName(), unusableType);
        } catch (IOException invalid) {
            throw new BadRequestException(
                    400,
                    ErrorCodes.REQUEST_INVALID_JSON,
                    "The body is not the JSON that was expected" + where(invalid),
                    invalid);
        }
        if (value == null) {
            throw new BadRequestException(
                    400, ErrorCodes.REQUEST_INVALID_JSON, "The body must not be the JSON null", null);
        }
        return value;
    }

    @Override
    public boolean isCancelled() {
        return cancelled;
    }

    @Override
    public synchronized void onCancel(Runnable listener) {
        requireNonNull(listener, "listener");
        if (cancelled) {
            tell(listener);
            return;
        }
        if (cancelListeners == null) {
            cancelListeners = new ArrayList<>(1);
        }
        cancelListeners.add(listener);
    }

    @Override
    public String toString() {
        return "Request[" + method + " " + path() + "]";
    }

    /** For the library's own quick listener: it runs on the thread that cancels, and gets the reason. */
    synchronized void onCancelNow(Consumer<String> listener) {
        streamListener = listener;
        if (cancelled) {
            listener.accept("the request was cancelled");
        }
    }

    synchronized void cancel(String why) {
        cancelled = true;
        if (streamListener != null) {
            streamListener.accept(why);
        }
        if (cancelListeners != null) {
            cancelListeners.forEach(this::tell);
            cancelListeners = null;
        }
    }

    private void tell(Runnable listener) {
        tunnel.services.dispatcher().submit(listener);
    }

    /** Names the field or the place, but not Jackson's message, which tells the names of classes. */
    private static String where(IOException invalid) {
        if (invalid instanceof JsonMappingException mapping
                && !mapping.getPath().isEmpty()) {
            return mapping.getPath().stream()
                    .map(step -> step.getFieldName() != null ? step.getFieldName() : Integer.toString(step.getIndex()))
                    .collect(Collectors.joining(".", ", at field ", ""));
        }
        if (invalid instanceof JsonProcessingException syntax && syntax.getLocation() != null) {
            return ", at line " + syntax.getLocation().getLineNr() + ", column "
                    + syntax.getLocation().getColumnNr();
        }
        return "";
    }
}

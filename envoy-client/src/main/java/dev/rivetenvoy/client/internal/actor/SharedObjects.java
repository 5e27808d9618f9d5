package dev.rivetenvoy.client.internal.actor;

import dev.rivetenvoy.client.EnvoyException;
import dev.rivetenvoy.client.spi.ErrorCodes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Objects that all of one host's actors share, and that end with it. Thread-safe. */
public final class SharedObjects {
    private static final Logger LOG = LoggerFactory.getLogger(SharedObjects.class);

    private final Map<Class<?>, AutoCloseable> objects = new LinkedHashMap<>();
    private boolean closed;

    public synchronized <T extends AutoCloseable> T get(Class<T> type, Supplier<T> factory) {
        if (closed) {
            throw new EnvoyException(ErrorCodes.CLIENT_STOPPED, "The client has stopped");
        }
        if (!objects.containsKey(type)) {
            objects.put(type, factory.get());
        }
        return type.cast(objects.get(type));
    }

    public void close() {
        List<AutoCloseable> all;
        synchronized (this) {
            closed = true;
            all = List.copyOf(objects.values());
            objects.clear();
        }
        for (AutoCloseable each : all) {
            try {
                each.close();
            } catch (Exception failure) {
                LOG.warn("A shared object failed to close", failure);
            }
        }
    }
}

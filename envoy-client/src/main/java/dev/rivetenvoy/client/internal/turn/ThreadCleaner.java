package dev.rivetenvoy.client.internal.turn;

import io.micrometer.observation.ObservationRegistry;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** Removes what one piece of work left on a pooled thread, so that the next one, perhaps another actor's, cannot see it. */
public final class ThreadCleaner {
    private static final Logger LOG = LoggerFactory.getLogger(ThreadCleaner.class);

    /** The loader of the thread that started the host. */
    private final @Nullable ClassLoader classLoader = Thread.currentThread().getContextClassLoader();

    private final ObservationRegistry observations;
    private final List<Runnable> cleanups;

    public ThreadCleaner(ObservationRegistry observations, List<Runnable> cleanups) {
        this.observations = observations;
        this.cleanups = List.copyOf(cleanups);
    }

    /** Leaves the interrupt flag alone, because only the caller knows whether an interrupt is meant for the next work. */
    void clean() {
        MDC.clear();
        Thread self = Thread.currentThread();
        if (!Objects.equals(self.getContextClassLoader(), classLoader)) {
            self.setContextClassLoader(classLoader);
        }
        if (!observations.isNoop()) {
            observations.setCurrentObservationScope(null);
        }
        for (int i = 0; i < cleanups.size(); i++) {
            try {
                cleanups.get(i).run();
            } catch (Throwable failure) {
                LOG.warn("A thread clean-up failed", failure);
            }
        }
    }
}

package dev.rivetenvoy.client.internal.link;

import dev.rivetenvoy.client.EnvoyConfig;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs the first failure of an outage, then one a minute, and its end. */
final class OutageLog {
    private static final Logger LOG = LoggerFactory.getLogger("dev.rivetenvoy.client.Connection");
    private static final long QUIET_NANOS = TimeUnit.MINUTES.toNanos(1);

    private final EnvoyConfig config;
    private boolean inOutage;
    private long lastWarningNanos;

    OutageLog(EnvoyConfig config) {
        this.config = config;
    }

    void failed(Disconnect disconnect, int attempts, long waitMs, boolean always, long nowNanos) {
        boolean warn = always || !inOutage || nowNanos - lastWarningNanos >= QUIET_NANOS;
        inOutage = true;
        lastWarningNanos = warn ? nowNanos : lastWarningNanos;
        String line = "No connection to the engine at {} ({}). Attempt {} follows in {} ms";
        if (warn) {
            LOG.warn(line, config.endpoint(), disconnect, attempts + 1, waitMs);
        } else {
            LOG.debug(line, config.endpoint(), disconnect, attempts + 1, waitMs);
        }
    }

    void connected() {
        inOutage = false;
        LOG.info("Connected to the engine at {}, in pool {}", config.endpoint(), config.pool());
    }
}

package dev.rivetenvoy.client.spi;

import dev.rivetenvoy.client.EnvoyConfig;

/** The clocks by which everything is timed. Any thread may read them. */
public interface Ticker {
    /** The JVM's clocks. */
    Ticker SYSTEM = new Ticker() {
        @Override
        public long nanos() {
            return System.nanoTime();
        }

        @Override
        public long millis() {
            return System.currentTimeMillis();
        }
    };

    /** Returns the clocks of the settings' {@link Platform}, or the JVM's if they have none. */
    static Ticker of(EnvoyConfig config) {
        return config.platform().map(Ticker.class::cast).orElse(SYSTEM);
    }

    /** Returns a monotonic time, for measuring intervals. */
    long nanos();

    /** Returns the wall-clock time in Unix milliseconds. */
    long millis();
}

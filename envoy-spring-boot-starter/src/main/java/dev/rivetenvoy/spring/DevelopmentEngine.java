package dev.rivetenvoy.spring;

import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.devkit.LocalEngine;
import dev.rivetenvoy.devkit.LocalEngineException;
import org.slf4j.LoggerFactory;

/** Holds the local engine, if there is one. No signature here names {@code envoy-devkit}, which may be absent. */
final class DevelopmentEngine implements AutoCloseable {
    private Runnable stop = () -> {};

    void start(RivetProperties.Local properties, EnvoyConfig.Builder config) {
        stop = Launcher.start(properties, config);
    }

    @Override
    public void close() {
        stop.run();
    }

    private static final class Launcher {
        static Runnable start(RivetProperties.Local properties, EnvoyConfig.Builder config) {
            try {
                LocalEngine engine = (properties.keepData()
                                ? LocalEngine.development()
                                : LocalEngine.builder().token("default"))
                        .port(properties.port())
                        .start();
                config.endpoint(engine.endpoint()).namespace(engine.namespace()).token(engine.token());
                LoggerFactory.getLogger(DevelopmentEngine.class)
                        .info("No rivet.endpoint is set, so {} was started for development", engine);
                return engine::close;
            } catch (LocalEngineException failure) {
                throw new IllegalStateException(
                        failure.getMessage()
                                + " To use an engine that is running, set rivet.endpoint; for another port, rivet.local-engine.port",
                        failure);
            }
        }
    }
}

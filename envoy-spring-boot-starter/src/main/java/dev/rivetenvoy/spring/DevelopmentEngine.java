package dev.rivetenvoy.spring;

import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.devkit.LocalEngine;
import dev.rivetenvoy.devkit.LocalEngineException;
import dev.rivetenvoy.inspector.Console;
import org.slf4j.LoggerFactory;
import org.springframework.util.ClassUtils;

/** Holds the local engine and its console, if there are any. No signature here names their modules, which may be absent. */
final class DevelopmentEngine implements AutoCloseable {
    private Runnable stop = () -> {};
    private Runnable stopConsole = () -> {};
    private boolean isRunning;

    void start(RivetProperties.Local properties, EnvoyConfig.Builder config) {
        stop = Launcher.start(properties, config);
        isRunning = true;
    }

    /** Call it with the final settings. Beside any other engine it does nothing, so production never gets a console. */
    void startConsole(EnvoyConfig.Builder config) {
        if (isRunning
                && ClassUtils.isPresent(
                        "dev.rivetenvoy.inspector.Console", getClass().getClassLoader())) {
            stopConsole = ConsoleLauncher.start(config);
        }
    }

    @Override
    public void close() {
        stopConsole.run();
        stop.run();
    }

    private static final class ConsoleLauncher {
        static Runnable start(EnvoyConfig.Builder config) {
            Console console = Console.startFor(config);
            LoggerFactory.getLogger(DevelopmentEngine.class).info("Look into its actors at {}", console.url());
            return console::close;
        }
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

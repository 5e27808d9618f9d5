package dev.rivetenvoy.harness.support;

import dev.rivetenvoy.devkit.LocalEngine;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/**
 * One real engine of each line for the whole test JVM, started on first use. Tests keep apart by using a pool of their
 * own; one that restarts or stops an engine starts its own.
 */
public final class Engines {
    /** For {@code @MethodSource}, with {@code @ParameterizedTest(autoCloseArguments = false)}. */
    public static final String BOTH = "dev.rivetenvoy.harness.support.Engines#both";

    private static final Map<String, LocalEngine> RUNNING = new ConcurrentHashMap<>();

    private Engines() {}

    public static LocalEngine v3() {
        return of(LocalEngine.DEFAULT_VERSION);
    }

    public static LocalEngine v2() {
        return of(LocalEngine.VERSION_2);
    }

    public static LocalEngine of(String version) {
        return RUNNING.computeIfAbsent(
                version, v -> LocalEngine.builder().version(v).start());
    }

    public static List<LocalEngine> both() {
        return List.of(v3(), v2());
    }

    public static String newPool() {
        return "pool-" + UUID.randomUUID().toString().substring(0, 8);
    }
}

package dev.rivetenvoy.harness.support;

import dev.rivetenvoy.devkit.LocalEngine;
import dev.rivetenvoy.devkit.junit.RivetTest;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;

/**
 * One real engine of each line for the whole test JVM, started on first use. Tests keep apart by using a pool of their
 * own; one that restarts or stops an engine starts its own.
 */
public final class Engines {
    /** For {@code @MethodSource}, with {@code @ParameterizedTest(autoCloseArguments = false)}. */
    public static final String BOTH = "dev.rivetenvoy.harness.support.Engines#both";

    /** For {@code @MethodSource}: a {@link StorageHost.Factory} for each real engine, and for the in-memory one. */
    public static final String ALL = "dev.rivetenvoy.harness.support.Engines#all";

    /** Like {@link #ALL}, without engine 2, whose limits are its own. */
    public static final String LINE_3 = "dev.rivetenvoy.harness.support.Engines#line3";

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

    public static Stream<Named<StorageHost.Factory>> all() {
        return Stream.concat(line3(), Stream.of(Named.of(LocalEngine.VERSION_2, mode -> new Hosted(v2(), mode))));
    }

    public static Stream<Named<StorageHost.Factory>> line3() {
        return Stream.of(
                Named.of(RivetTest.IN_MEMORY, mode -> new InMemoryHosted(() -> mode)),
                Named.of(LocalEngine.DEFAULT_VERSION, mode -> new Hosted(v3(), mode)));
    }

    public static String newPool() {
        return "pool-" + UUID.randomUUID().toString().substring(0, 8);
    }
}

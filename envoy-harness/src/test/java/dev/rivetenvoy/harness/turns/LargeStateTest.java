package dev.rivetenvoy.harness.turns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.actors.TypedActor;
import dev.rivetenvoy.actors.client.ActorClient;
import dev.rivetenvoy.actors.client.ActorHandle;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.ActorType;
import dev.rivetenvoy.client.EnvoyClient;
import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.storage.Kv;
import dev.rivetenvoy.devkit.junit.RivetTest;
import dev.rivetenvoy.devkit.junit.TestHost;
import dev.rivetenvoy.harness.support.ChildHost;
import dev.rivetenvoy.harness.support.Engines;
import io.micrometer.observation.ObservationRegistry;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** State that is large beside the heap, or beside the time that one start has. */
@RivetTest
class LargeStateTest {
    public interface Files {
        void write(int first, int count, int length);

        int countKeys();

        long totalLength();
    }

    /** Also a host of its own, for a process with a small heap. */
    public static final class FilesActor implements Files {
        private final Map<String, String> files;

        FilesActor(Context context) {
            files = context.stateMap("files", String.class);
        }

        public static void main(String[] args) {
            EnvoyConfig config = EnvoyConfig.fromEnvironment()
                    .actor(TypedActor.builder(Files.class, FilesActor::new)
                            .neverIdle()
                            .build())
                    .build();
            EnvoyClient.start(config).stopped().join();
        }

        @Override
        public void write(int first, int count, int length) {
            IntStream.range(first, first + count).forEach(i -> files.put("file " + i, "x".repeat(length)));
        }

        @Override
        public int countKeys() {
            return files.keySet().stream().mapToInt(key -> 1).sum();
        }

        @Override
        public long totalLength() {
            return files.values().stream().mapToLong(String::length).sum();
        }
    }

    @Test
    void neitherManyActorsNorOneLargeMapFillTheHeap() throws Exception {
        String pool = Engines.newPool();
        try (ChildHost host = ChildHost.start(
                        FilesActor.class, Engines.v3(), pool, "-Xmx64m", "-XX:+ExitOnOutOfMemoryError");
                ActorClient actors =
                        ActorClient.create(Engines.v3().config().pool(pool).build())) {
            IntStream.range(0, 16)
                    .forEach(i -> actors.getOrCreate(Files.class, pool + i).write(0, 300, 10_000));
            Files large = actors.getOrCreate(Files.class, pool);
            IntStream.range(0, 70).forEach(i -> large.write(i, 1, 1_000_000));
            assertThat(large.countKeys()).isEqualTo(70);
            assertThat(large.totalLength()).isEqualTo(70_000_000);
            assertThat(actors.getOrCreate(Files.class, pool + 0).totalLength()).isEqualTo(3_000_000);
            assertThat(host.isAlive()).isTrue();
        }
    }

    /** No start lives for even half of the puts that the save needs, so each must go on from where the last one stopped. */
    @Test
    void aLargeSaveIsFinishedByStartsThatEachCrashEarly(TestHost host) {
        int entries = 40_000;
        int callsPerStart = entries / Kv.MAX_PUT_ENTRIES / 3;
        AtomicInteger calls = new AtomicInteger();
        AtomicInteger crashes = new AtomicInteger();
        AtomicReference<ActorContext> running = new AtomicReference<>();
        AtomicBoolean crashing = new AtomicBoolean(true);
        ObservationRegistry observations = ObservationRegistry.create();
        observations.observationConfig().observationHandler(context -> {
            if ("rivet.storage".equals(context.getName())
                    && calls.incrementAndGet() == callsPerStart
                    && crashing.get()) {
                crashes.incrementAndGet();
                running.get().crash(new IllegalStateException("On purpose"));
            }
            return false;
        });
        ActorType typed = TypedActor.of(Files.class, context -> {
            crashing.set(crashes.get() == 0);
            return new FilesActor(context);
        });
        host.configure(config -> config.observationRegistry(observations))
                .register(ActorType.of(typed.name(), context -> {
                    running.set(context);
                    calls.set(0);
                    return typed.factory().create(context);
                }));
        ActorHandle<Files> files = host.actors().directory(Files.class).getOrCreate("large");
        // Whether its caller hears of the crash depends on how far the save had come.
        Throwable unused = catchThrowable(() -> files.proxy().write(0, entries, 60));
        await().atMost(Duration.ofMinutes(2))
                .ignoreExceptions()
                .until(() -> files.proxy().countKeys() >= 0 && crashes.get() > 0);
        assertThat(files.proxy().totalLength()).isEqualTo(entries * 60L);
        assertThat(crashes).hasValueGreaterThan(2);
    }
}

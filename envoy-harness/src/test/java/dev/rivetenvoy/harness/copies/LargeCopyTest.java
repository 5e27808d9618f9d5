package dev.rivetenvoy.harness.copies;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.actors.StateList;
import dev.rivetenvoy.actors.TypedActor;
import dev.rivetenvoy.actors.client.ActorClient;
import dev.rivetenvoy.actors.client.ActorHandle;
import dev.rivetenvoy.client.EnvoyClient;
import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.client.storage.KvRange;
import dev.rivetenvoy.harness.support.ChildHost;
import dev.rivetenvoy.harness.support.Engines;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Both hosts and both callers share one JVM with a 128 MiB heap. {@code -DcopyMegabytes=200} gives the full size. */
class LargeCopyTest {
    private static final String TOKEN = "an-inspector-token-for-tests";
    private static final int ITEM_BYTES = 100_000;

    public interface Vault {
        /** Adds a megabyte: a fifth each to state and KV, and the rest to SQL. */
        void grow(int part);

        long checksum(int part);
    }

    @Test
    @Timeout(value = 30, unit = TimeUnit.MINUTES)
    void anActorMovesToAnotherEngineWithinASmallHeap() throws IOException {
        String pool = Engines.newPool();
        Map<String, String> environment = ChildHost.environment(Engines.v3(), pool);
        ChildHost.environment(Engines.v2(), pool).forEach((name, value) -> environment.put("TO_" + name, value));
        int megabytes = Integer.getInteger("copyMegabytes", 8);
        try (ChildHost mover = ChildHost.start(
                LargeCopyTest.class,
                environment,
                "-Xmx128m",
                "-XX:+ExitOnOutOfMemoryError",
                "-DcopyMegabytes=" + megabytes)) {
            await().atMost(Duration.ofMinutes(2 + megabytes / 10)).until(() -> !mover.isAlive());
            assertThat(mover.log()).contains("All " + megabytes + " parts are equal");
            assertThat(mover.awaitExit()).isZero();
        }
    }

    public static void main(String[] args) throws IOException {
        int megabytes = Integer.getInteger("copyMegabytes");
        Path file = Files.createTempFile("vault", ".actor");
        EnvoyConfig from = config("");
        EnvoyConfig to = config("TO_");
        try (EnvoyClient first = EnvoyClient.start(from);
                EnvoyClient second = EnvoyClient.start(to);
                ActorClient source = ActorClient.create(from);
                ActorClient target = ActorClient.create(to)) {
            first.started().join();
            second.started().join();
            ActorHandle<Vault> original = source.directory(Vault.class).getOrCreate("original");
            ActorHandle<Vault> copy = target.directory(Vault.class).getOrCreate("copy");
            IntStream.range(0, megabytes).forEach(original.proxy()::grow);
            try (OutputStream out = Files.newOutputStream(file)) {
                original.exportTo(out, TOKEN);
            }
            System.out.println(Instant.now() + " Exported " + Files.size(file) + " bytes");
            try (InputStream in = Files.newInputStream(file)) {
                copy.restoreFrom(in, TOKEN);
            }
            System.out.println(Instant.now() + " Restored");
            for (int part = 0; part < megabytes; part++) {
                assertThat(copy.proxy().checksum(part)).isEqualTo(checksumOf(items(part)));
            }
            System.out.println("All " + megabytes + " parts are equal");
        } finally {
            Files.delete(file);
        }
    }

    private static EnvoyConfig config(String prefix) {
        return EnvoyConfig.builder()
                .endpoint(System.getenv(prefix + "RIVET_ENDPOINT"))
                .token(System.getenv(prefix + "RIVET_TOKEN"))
                .namespace(System.getenv(prefix + "RIVET_NAMESPACE"))
                .pool(System.getenv(prefix + "RIVET_POOL"))
                .inspectorToken(TOKEN)
                .actor(TypedActor.of(Vault.class, LargeCopyTest::vault))
                .build();
    }

    private static Vault vault(Context context) {
        StateList<String> texts = context.stateList("texts", String.class);
        context.sql().migrate("CREATE TABLE blobs (id INTEGER PRIMARY KEY, content BLOB)");
        return new Vault() {
            @Override
            public void grow(int part) {
                List<byte[]> items = items(part);
                for (int i = 0; i < 2; i++) {
                    texts.add(new String(items.get(i), UTF_8));
                    context.kv().put(part + "/" + i, items.get(2 + i));
                }
                for (int i = 4; i < 10; i++) {
                    context.sql().execute("INSERT INTO blobs VALUES (?, ?)", 10 * part + i, items.get(i));
                }
            }

            @Override
            public long checksum(int part) {
                List<byte[]> items = new ArrayList<>();
                texts.subList(2 * part, 2 * part + 2).forEach(text -> items.add(text.getBytes(UTF_8)));
                context.kv().scan(KvRange.prefix(part + "/")).forEach(entry -> items.add(entry.value()));
                items.addAll(context.sql()
                        .query(
                                byte[].class,
                                "SELECT content FROM blobs WHERE id BETWEEN ? AND ? ORDER BY id",
                                10 * part,
                                10 * part + 9));
                return checksumOf(items);
            }
        };
    }

    private static List<byte[]> items(int part) {
        Random random = new Random(part);
        return Stream.generate(() -> {
                    byte[] noise = new byte[ITEM_BYTES / 4 * 3];
                    random.nextBytes(noise);
                    return Base64.getEncoder().encode(noise);
                })
                .limit(10)
                .toList();
    }

    private static long checksumOf(List<byte[]> items) {
        CRC32 sum = new CRC32();
        items.forEach(sum::update);
        return sum.getValue();
    }
}

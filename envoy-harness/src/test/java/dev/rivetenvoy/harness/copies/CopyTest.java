package dev.rivetenvoy.harness.copies;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.common.hash.Hashing;
import com.google.common.primitives.Bytes;
import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.actors.State;
import dev.rivetenvoy.actors.StateList;
import dev.rivetenvoy.actors.TypedActor;
import dev.rivetenvoy.actors.client.ActorCallException;
import dev.rivetenvoy.actors.client.ActorDirectory;
import dev.rivetenvoy.actors.client.ActorHandle;
import dev.rivetenvoy.client.ActorType;
import dev.rivetenvoy.client.storage.KvRange;
import dev.rivetenvoy.devkit.junit.RivetTest;
import dev.rivetenvoy.devkit.junit.TestHost;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@RivetTest
class CopyTest {
    private static final String TOKEN = "an-inspector-token-for-tests";

    private static final String AWKWARD_TABLES = """
            CREATE TABLE child (id INTEGER PRIMARY KEY AUTOINCREMENT, parent REFERENCES "a ""b"(k), twice AS (id * 2));
            CREATE TABLE "a ""b" (k TEXT PRIMARY KEY, v, _rowid_);
            CREATE TABLE pairs (a TEXT COLLATE NOCASE, b, PRIMARY KEY (a COLLATE BINARY, b DESC)) WITHOUT ROWID;
            CREATE TABLE log (what CHECK (what > 1));
            PRAGMA ignore_check_constraints = ON;
            CREATE VIRTUAL TABLE search USING fts5(body);
            CREATE VIEW parents AS SELECT k FROM "a ""b";
            CREATE INDEX by_parent ON child (parent);
            CREATE TRIGGER noted AFTER INSERT ON child BEGIN INSERT INTO log VALUES (new.id); END;
            INSERT INTO "a ""b" (rowid, k, v) VALUES (-5, 'p', x''), (7, 'q', ''), (8, 'r', CAST(x'61ff0062' AS TEXT)),
                (9, 's', 0.1), (10, 't', 9223372036854775807), (11, 'u', NULL), (12, 'v', 9e999), (13, 'w', '12');
            INSERT INTO child (parent) VALUES ('p'), ('q');
            DELETE FROM child WHERE id = 2;
            WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2500)
                INSERT INTO pairs SELECT iif(i % 2, 'a', 'A'), iif(i % 3, i, '' || i) FROM n;
            INSERT INTO search VALUES ('hello world'), ('other words');
            PRAGMA ignore_check_constraints = OFF;
            PRAGMA user_version = 42""";

    private static final List<String> QUESTIONS = List.of(
            "SELECT name, sql FROM sqlite_master WHERE name <> '_envoy_saves' ORDER BY name",
            "SELECT rowid, k, typeof(v), hex(v) FROM \"a \"\"b\"",
            "SELECT * FROM child",
            "SELECT * FROM log",
            "SELECT * FROM sqlite_sequence",
            "SELECT a, quote(b) FROM pairs ORDER BY a COLLATE BINARY, b",
            "SELECT rowid FROM search('hello')",
            "PRAGMA user_version",
            "PRAGMA integrity_check(search)",
            "PRAGMA integrity_check(child)");

    public interface Depot {
        void fill(String text);

        void script(String sql);

        List<String> contents();

        void add(String text);

        List<String> added();

        void addAfter(long delayMs, String text);

        void tell(String key, String text);

        void arrive(String text);
    }

    public interface Other {
        void nothing();
    }

    private final AtomicBoolean receiverIsDown = new AtomicBoolean();

    private final class DepotActor implements Depot {
        private final Context context;
        private final StateList<String> added;
        private final State<String> text;

        DepotActor(Context context) {
            this.context = context;
            added = context.stateList("added", String.class);
            text = context.state("text", String.class, "");
        }

        @Override
        public void fill(String value) {
            context.sql().migrate(AWKWARD_TABLES);
            text.set(value.repeat(100_000));
            context.kv().put(value, "");
            context.kv().space("named").put(value, value);
        }

        @Override
        public void script(String sql) {
            context.sql().script(sql);
        }

        @Override
        public List<String> contents() {
            context.sql().migrate(AWKWARD_TABLES);
            return Stream.of(
                            Stream.of(text.get()),
                            Stream.of(context.kv(), context.kv().space("named"))
                                    .flatMap(kv -> kv.scan(KvRange.all()))
                                    .map(entry -> Arrays.toString(entry.key()) + Arrays.toString(entry.value())),
                            QUESTIONS.stream()
                                    .map(sql ->
                                            context.sql().execute(sql).rows().toString()))
                    .flatMap(each -> each)
                    .toList();
        }

        @Override
        public void add(String item) {
            added.add(item);
        }

        @Override
        public List<String> added() {
            return added;
        }

        @Override
        public void addAfter(long delayMs, String item) {
            context.schedule(Depot.class).after(Duration.ofMillis(delayMs), depot -> depot.add(item));
        }

        @Override
        public void tell(String key, String item) {
            context.send(Depot.class, key, depot -> depot.arrive(item));
        }

        @Override
        public void arrive(String item) {
            if (receiverIsDown.get()) {
                throw new IllegalStateException("The test holds this message back");
            }
            add(item);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"LOCAL", "REMOTE"})
    void aRestoreReplacesEverythingAndKeepsEveryValue(ActorType.SqlMode mode, TestHost host) throws IOException {
        ActorDirectory<Depot> depots = depots(host, mode);
        Depot original = depots.getOrCreate("original").proxy();
        original.fill("first");
        ActorHandle<Depot> copy = depots.getOrCreate("copy");
        copy.proxy().fill("second");
        copy.proxy().script("CREATE TABLE extra AS SELECT 1");

        copy.restoreFrom(new ByteArrayInputStream(export(depots.get("original"))), TOKEN);

        assertThat(copy.proxy().contents()).isEqualTo(original.contents());
        copy.proxy().script("INSERT INTO child (parent) VALUES ('p'); INSERT INTO search VALUES ('hello again')");
        original.script("INSERT INTO child (parent) VALUES ('p'); INSERT INTO search VALUES ('hello again')");
        host.crash();
        assertThat(copy.proxy().contents()).isEqualTo(original.contents());
    }

    @Test
    void aBadFileOrTokenChangesNothing(TestHost host) throws IOException {
        ActorDirectory<Depot> depots = depots(host, ActorType.SqlMode.AUTO);
        ActorHandle<Depot> depot = depots.getOrCreate("depot");
        depot.proxy().add("exported");
        byte[] file = export(depot);
        depot.proxy().add("later");
        byte[] damaged = file.clone();
        damaged[file.length / 2] ^= 1;
        byte[] ofAnotherType =
                export(host.register(Other.class, context -> () -> {}).getOrCreate("other"));

        for (byte[] bad : List.of(
                new byte[0],
                Arrays.copyOf(file, file.length - 1),
                Arrays.copyOf(file, file.length + 1),
                damaged,
                ofAnotherType)) {
            assertThatThrownBy(() -> depot.restoreFrom(new ByteArrayInputStream(bad), TOKEN))
                    .isInstanceOfSatisfying(
                            ActorCallException.class,
                            refusal -> assertThat(refusal.code()).isEqualTo("actor.copy_refused"));
        }
        assertThatThrownBy(() -> depot.exportTo(OutputStream.nullOutputStream(), "another-token-altogether"))
                .isInstanceOfSatisfying(
                        ActorCallException.class,
                        refusal -> assertThat(refusal.code()).isEqualTo("inspector.unauthorized"));
        assertThat(depot.proxy().added()).containsExactly("exported", "later");
    }

    @Test
    void overdueWorkRunsInTheCopy(TestHost host) throws IOException {
        ActorDirectory<Depot> depots = depots(host, ActorType.SqlMode.AUTO);
        Depot original = depots.getOrCreate("original").proxy();
        original.addAfter(1500, "due");
        byte[] file = export(depots.get("original"));
        await().atMost(Duration.ofMinutes(1)).until(() -> !original.added().isEmpty());

        depots.getOrCreate("copy").restoreFrom(new ByteArrayInputStream(file), TOKEN);

        await().atMost(Duration.ofMinutes(1))
                .until(() -> depots.get("copy").proxy().added().equals(List.of("due")));
    }

    @Test
    void waitingMessagesArriveOnceAndLaterOnesFromBoth(TestHost host) throws IOException {
        ActorDirectory<Depot> depots = depots(host, ActorType.SqlMode.AUTO);
        Depot original = depots.getOrCreate("original").proxy();
        Depot receiver = depots.getOrCreate("receiver").proxy();
        receiverIsDown.set(true);
        original.tell("receiver", "waiting");
        byte[] file = export(depots.get("original"));
        receiverIsDown.set(false);
        original.tell("receiver", "original 1");
        original.tell("receiver", "original 2");
        await().atMost(Duration.ofMinutes(1)).until(() -> receiver.added().size() == 3);

        depots.getOrCreate("copy").restoreFrom(new ByteArrayInputStream(file), TOKEN);
        depots.get("copy").proxy().tell("receiver", "copy");

        await().atMost(Duration.ofMinutes(1)).until(() -> receiver.added().contains("copy"));
        assertThat(receiver.added()).containsExactly("waiting", "original 1", "original 2", "copy");
    }

    @Test
    void aRestoreThatFailsHalfWayStopsTheActorUntilTheNext(TestHost host) throws IOException {
        ActorDirectory<Depot> depots = depots(host, ActorType.SqlMode.AUTO);
        ActorHandle<Depot> depot = depots.getOrCreate("depot");
        depot.proxy().add("kept");
        byte[] good = export(depot);
        // This file is whole, but SQLite refuses its last statement.
        byte[] content = new String(good, 0, good.length - 32, ISO_8859_1)
                .replace("application_id", "no_such_pragma")
                .getBytes(ISO_8859_1);
        byte[] unloadable =
                Bytes.concat(content, Hashing.sha256().hashBytes(content).asBytes());

        assertThatThrownBy(() -> depot.restoreFrom(new ByteArrayInputStream(unloadable), TOKEN))
                .isInstanceOf(ActorCallException.class);
        assertThatThrownBy(depot.proxy()::added).isInstanceOf(ActorCallException.class);
        depot.restoreFrom(new ByteArrayInputStream(good), TOKEN);
        assertThat(depot.proxy().added()).containsExactly("kept");
    }

    private ActorDirectory<Depot> depots(TestHost host, ActorType.SqlMode mode) {
        host.configure(config -> config.inspectorToken(TOKEN))
                .register(TypedActor.builder(Depot.class, DepotActor::new)
                        .sql(mode)
                        .build());
        return host.actors().directory(Depot.class);
    }

    private static byte[] export(ActorHandle<?> actor) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        actor.exportTo(file, TOKEN);
        return file.toByteArray();
    }
}

package dev.rivetenvoy.harness.upgrade;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.Lists;
import dev.rivetenvoy.actors.State;
import dev.rivetenvoy.actors.TypedActor;
import dev.rivetenvoy.actors.client.ActorHandle;
import dev.rivetenvoy.client.ActorCallbacks;
import dev.rivetenvoy.client.ActorType;
import dev.rivetenvoy.client.StopReason;
import dev.rivetenvoy.client.storage.Kv;
import dev.rivetenvoy.client.storage.KvEntry;
import dev.rivetenvoy.devkit.junit.RivetTest;
import dev.rivetenvoy.devkit.junit.TestHost;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.Year;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Opens what release 0.1.0 stored for an {@link ArchiveActor}, with its clock at 1 June 2020. A fixture's first line is
 * the alarm, and each other line is a key and a value of the state's KV space, in hex. Fixtures never change.
 */
@RivetTest
class Format1Test {
    enum Fixture {
        /** Every save was finished and tidied up. */
        SETTLED("settled", Edit.FILL, Edit.PRUNE, Edit.GROW),
        /** The host died before it removed deletion marks and the items of cleared collections. */
        UNCOLLECTED("uncollected", Edit.FILL, Edit.PRUNE),
        /** The host died with the redo log of {@link Edit#GROW} committed, and some of its puts applied. */
        HALF_APPLIED("half-applied", Edit.FILL, Edit.PRUNE, Edit.GROW),
        /** The host died with that log written but not committed, so the edit never happened. */
        UNCOMMITTED("uncommitted", Edit.FILL, Edit.PRUNE);

        private final String file;

        @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
        private final List<Edit> edits;

        Fixture(String name, Edit... edits) {
            this.file = "/format-1/" + name + ".txt.gz";
            this.edits = List.of(edits);
        }
    }

    public interface Box {
        void note(String text, Optional<List<Integer>> more);
    }

    record Person(String name, int age, List<String> tags, Optional<Instant> seen) {}

    private static final String DISTANT = "#000000000004";

    @ParameterizedTest
    @EnumSource
    void opensWholeRunsItsSchedulesOnceAndTakesChanges(Fixture fixture, TestHost host) throws IOException {
        ActorHandle<Archive> handle = restore(fixture, host);
        Archive archive = handle.proxy();
        List<Edit> edits = new ArrayList<>(fixture.edits);
        List<String> runs = new ArrayList<>(List.of("created", "first 1 é", "second", "yearly 2 cron"));
        if (edits.contains(Edit.GROW)) {
            runs.add(3, "grown");
        }

        assertContents(archive, edits);
        await().atMost(Duration.ofMinutes(1)).until(() -> archive.runs().size() >= runs.size());
        assertThat(archive.runs()).isEqualTo(runs);
        List<String> pending = List.of(
                "yearly note " + nextYearlyRun() + " 30 9 1 JAN *", DISTANT + " note 2200-01-01T00:00:00Z once");
        assertThat(archive.schedules()).isEqualTo(pending);

        host.sleep(handle.id());
        assertContents(archive, edits);
        archive.apply(Edit.REVISE);
        edits.add(Edit.REVISE);
        assertContents(archive, edits);

        host.sleep(handle.id());
        assertContents(archive, edits);
        assertThat(archive.runs()).isEqualTo(runs);
        assertThat(archive.schedules()).isEqualTo(pending);

        // Users keep the ids of schedules, so an old id must still cancel its schedule and no new one may take it.
        assertThat(archive.noteAt(Instant.parse("2100-01-01T00:00:00Z"), "new"))
                .isNotIn("#000000000001", "#000000000002", "#000000000003", DISTANT);
        assertThat(archive.cancel("yearly")).isTrue();
        assertThat(archive.cancel(DISTANT)).isTrue();
        assertThat(host.runNextSchedule(handle.id())).isTrue();
        runs.add("new");
        assertThat(archive.runs()).isEqualTo(runs);
        assertThat(archive.schedules()).isEmpty();
    }

    private static void assertContents(Archive archive, List<Edit> edits) {
        assertThat(archive.contents()).usingRecursiveComparison().isEqualTo(Edit.resultOf(edits));
    }

    private static Instant nextYearlyRun() {
        ZoneId zone = ZoneId.of("Asia/Kathmandu");
        var thisYear = Year.now(zone).atDay(1).atTime(9, 30).atZone(zone);
        return (thisYear.toInstant().isAfter(Instant.now()) ? thisYear : thisYear.plusYears(1)).toInstant();
    }

    /** The same release wrote this smaller fixture. In it a plus stands for a thousand of the letter x. */
    @Test
    void theUncompressedFixtureOpens(TestHost host) throws IOException {
        List<String> entries = Files.readAllLines(Path.of("src/test/resources/state-format-1.txt")).stream()
                .map(line -> line.replace("+", "78".repeat(1000)))
                .toList();
        List<Object> found = new CopyOnWriteArrayList<>();
        ActorHandle<Box> box = restore(host, Box.class, Instant.parse("2100-01-01T00:00:00Z"), entries, context -> {
            State<Person> who = context.state("who", Person.class, new Person("", 0, List.of(), Optional.empty()));
            List<Long> list = context.stateList("list", Long.class);
            Map<String, String> map = context.stateMap("map", String.class);
            return (text, more) -> found.addAll(List.of(text, more, who.get(), List.copyOf(list), Map.copyOf(map)));
        });
        assertThat(host.runNextSchedule(box.id())).isTrue();
        assertThat(found)
                .containsExactly(
                        "stored",
                        Optional.of(List.of(2)),
                        new Person(
                                "Ann é",
                                41,
                                List.of("a", "b"),
                                Optional.of(Instant.parse("2027-01-02T03:04:05.000000006Z"))),
                        List.of(1L, Long.MAX_VALUE),
                        Map.of("k", "v", "long", "x".repeat(140_000)));
    }

    private static ActorHandle<Archive> restore(Fixture fixture, TestHost host) throws IOException {
        try (InputStream in = new GZIPInputStream(Format1Test.class.getResourceAsStream(fixture.file))) {
            List<String> lines = new String(in.readAllBytes(), US_ASCII).lines().toList();
            return restore(
                    host,
                    Archive.class,
                    Instant.parse(lines.get(0)),
                    lines.subList(1, lines.size()),
                    ArchiveActor::new);
        }
    }

    /** The actor's first start is a plain one that only writes the old data. Every later start is the typed actor. */
    private static <T> ActorHandle<T> restore(
            TestHost host, Class<T> actions, Instant alarm, List<String> entries, TypedActor.Factory<T> factory) {
        ActorType typed = TypedActor.of(actions, factory);
        AtomicBoolean written = new AtomicBoolean();
        host.register(ActorType.of(
                typed.name(),
                context -> written.get()
                        ? typed.factory().create(context)
                        : new ActorCallbacks() {
                            @Override
                            public void onStart() {
                                write(entries, context.kv().space("rivetenvoy.state"));
                                written.set(true);
                            }

                            @Override
                            public void onStop(StopReason reason) {
                                // If it is overdue, setting it any sooner would make it ring in this start.
                                context.setAlarm(alarm);
                            }
                        }));
        ActorHandle<T> handle = host.actors().directory(actions).getOrCreate("old");
        String id = handle.id();
        await().atMost(Duration.ofMinutes(1)).untilTrue(written);
        host.sleep(id);
        return handle;
    }

    private static void write(List<String> entries, Kv state) {
        List<KvEntry> all = entries.stream()
                .map(line -> line.split(" ", -1))
                .map(hex -> KvEntry.of(
                        HexFormat.of().parseHex(hex[0]), HexFormat.of().parseHex(hex[1])))
                .toList();
        Lists.partition(all, Kv.MAX_PUT_BYTES / Kv.MAX_VALUE_BYTES).forEach(state::putAll);
    }
}

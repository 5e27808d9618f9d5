package dev.rivetenvoy.harness.upgrade;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rivetenvoy.actors.TypedActor;
import dev.rivetenvoy.actors.client.ActorHandle;
import dev.rivetenvoy.client.ActorCallbacks;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.ActorType;
import dev.rivetenvoy.client.StopReason;
import dev.rivetenvoy.client.storage.Kv;
import dev.rivetenvoy.client.storage.KvEntry;
import dev.rivetenvoy.devkit.junit.RivetTest;
import dev.rivetenvoy.devkit.junit.TestHost;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.time.Year;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.zip.GZIPInputStream;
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

    private static final String DISTANT = "#000000000004";

    @ParameterizedTest
    @EnumSource
    void opensWholeRunsItsSchedulesOnceAndTakesChanges(Fixture fixture, TestHost host) {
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

    /** The actor's first start is a plain one that only writes the fixture. Every later start is the typed actor. */
    private static ActorHandle<Archive> restore(Fixture fixture, TestHost host) {
        ActorType typed = TypedActor.of(Archive.class, ArchiveActor::new);
        AtomicBoolean first = new AtomicBoolean(true);
        CompletableFuture<String> restored = new CompletableFuture<>();
        host.register(ActorType.of(typed.name(), context -> {
            if (!first.getAndSet(false)) {
                return typed.factory().create(context);
            }
            Instant alarm = write(fixture, context);
            return new ActorCallbacks() {
                @Override
                public void onStart() {
                    restored.complete(context.id());
                }

                @Override
                public void onStop(StopReason reason) {
                    // It is overdue, so it would ring in this start if it were set any sooner.
                    context.setAlarm(alarm);
                }
            };
        }));
        ActorHandle<Archive> handle = host.actors().directory(Archive.class).getOrCreate("old");
        String id = handle.id();
        await().atMost(Duration.ofMinutes(1)).until(restored::isDone);
        host.sleep(id);
        return handle;
    }

    private static Instant write(Fixture fixture, ActorContext context) throws IOException {
        List<String> lines;
        try (InputStream in = new GZIPInputStream(Format1Test.class.getResourceAsStream(fixture.file))) {
            lines = new String(in.readAllBytes(), US_ASCII).lines().toList();
        }
        Kv state = context.kv().space("rivetenvoy.state");
        List<CompletableFuture<Void>> puts = new ArrayList<>();
        for (String line : lines.subList(1, lines.size())) {
            String[] keyAndValue = line.split(" ", -1);
            KvEntry entry = KvEntry.of(
                    HexFormat.of().parseHex(keyAndValue[0]), HexFormat.of().parseHex(keyAndValue[1]));
            puts.add(state.async().putAll(List.of(entry)));
        }
        puts.forEach(CompletableFuture::join);
        return Instant.parse(lines.get(0));
    }
}

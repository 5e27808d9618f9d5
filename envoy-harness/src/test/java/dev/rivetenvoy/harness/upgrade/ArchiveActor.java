package dev.rivetenvoy.harness.upgrade;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.rivetenvoy.actors.ActorHooks;
import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.actors.Scheduler;
import dev.rivetenvoy.actors.State;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;

final class ArchiveActor implements Archive, ActorHooks {
    private final Context context;
    private final State<Optional<Owner>> owner;
    private final State<String> essay;
    private final List<Entry> entries;
    private final List<Long> refilledList;
    private final List<Long> emptiedList;
    private final Map<String, Entry> index;
    private final Map<String, String> refilledMap;
    private final Map<String, String> emptiedMap;
    private final List<Long> bulk;
    private final List<String> runs;

    ArchiveActor(Context context) {
        this.context = context;
        owner = context.state("owner", new TypeReference<>() {}, Optional.empty());
        essay = context.state("essay", String.class, "");
        entries = context.stateList("entries", Entry.class);
        refilledList = context.stateList("refilledList", Long.class);
        emptiedList = context.stateList("emptiedList", Long.class);
        index = context.stateMap("index", Entry.class);
        refilledMap = context.stateMap("refilledMap", String.class);
        emptiedMap = context.stateMap("emptiedMap", String.class);
        bulk = context.stateList("bulk", Long.class);
        runs = context.stateList("runs", String.class);
    }

    @Override
    public void onCreate() {
        runs.add("created");
    }

    @Override
    public void apply(Edit edit) {
        Contents changed = edit.applyTo(contents());
        owner.set(changed.owner());
        essay.set(changed.essay());
        Scheduler<Archive> later = context.schedule(Archive.class);
        switch (edit) {
            case FILL -> {
                Instant soon = Instant.parse("2020-07-01T00:00:00Z");
                later.at(soon, archive -> archive.note("first", Optional.of(new Entry(1, "é"))));
                later.at(soon, archive -> archive.note("second", Optional.empty()));
                noteAt(soon, "cancelled");
                noteAt(Instant.parse("2200-01-01T00:00:00Z"), "distant");
                later.cron(
                        "yearly",
                        "30 9 1 JAN *",
                        ZoneId.of("Asia/Kathmandu"),
                        archive -> archive.note("yearly", Optional.of(new Entry(2, "cron"))));
            }
            case PRUNE -> cancel("#000000000003");
            case GROW -> noteAt(Instant.parse("2020-08-01T00:00:00Z"), "grown");
            case REVISE -> {}
        }
    }

    @Override
    public Contents contents() {
        return new Contents(
                owner.get(), essay.get(), entries, refilledList, emptiedList, index, refilledMap, emptiedMap, bulk);
    }

    @Override
    public List<String> runs() {
        return runs;
    }

    @Override
    public List<String> schedules() {
        return context.schedules().stream()
                .map(it -> it.id() + " " + it.action() + " " + it.due() + " "
                        + it.cron().orElse("once"))
                .toList();
    }

    @Override
    public boolean cancel(String scheduleId) {
        return context.cancelSchedule(scheduleId);
    }

    @Override
    public String noteAt(Instant time, String label) {
        return context.schedule(Archive.class).at(time, archive -> archive.note(label, Optional.empty()));
    }

    @Override
    public void note(String label, Optional<Entry> entry) {
        runs.add(label + entry.map(it -> " " + it.number() + " " + it.text()).orElse(""));
    }
}

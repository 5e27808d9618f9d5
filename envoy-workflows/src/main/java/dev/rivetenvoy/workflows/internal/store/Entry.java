package dev.rivetenvoy.workflows.internal.store;

import static java.util.Objects.requireNonNull;

import dev.rivetenvoy.protocol.BareReader;
import dev.rivetenvoy.protocol.BareWriter;
import dev.rivetenvoy.workflows.TimelineEntry.FailedAttempt;
import dev.rivetenvoy.workflows.TimelineEntry.Kind;
import dev.rivetenvoy.workflows.TimelineEntry.State;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One operation in a run's history, and a node of its tree. It is a draft until {@link History#put} is given it. Once it is in
 * the history, it is changed only in a turn.
 */
public final class Entry {
    private static final int MAX_ERRORS = 10;
    private static final List<Kind> KINDS = List.of(Kind.values());
    private static final List<State> STATES = List.of(State.values());

    /** What tells an entry from its siblings: its name, and how many before it have that name. */
    public record Key(String name, int occurrence) {}

    public final Key key;
    public final Kind kind;
    public final long startedMs;
    public State state = State.OPEN;

    /** When an open entry is due, or any other ended. */
    public long timeMs = Times.NEVER;

    public byte[] value = Form.NOTHING;
    public int failures;
    public List<FailedAttempt> errors = List.of();

    /** Rises with each change to the history, so it orders what different branches did. */
    public long order;

    /** 0 for a draft, and negative for a root. */
    long id;

    long parentId;

    @Nullable
    Entry parent;

    @Nullable
    Map<Key, Entry> children;

    History.@Nullable Chunk chunk;
    byte[] encoded = Form.NOTHING;

    Entry(Key key, Kind kind, long startedMs) {
        this.key = key;
        this.kind = kind;
        this.startedMs = startedMs;
    }

    public Entry draft(Key childKey, Kind childKind, long nowMs) {
        Entry child = new Entry(childKey, childKind, nowMs);
        child.parent = this;
        child.parentId = id;
        return child;
    }

    /** Returns the order that it had when it was added. */
    public long firstOrder() {
        return id;
    }

    public Entry parent() {
        return requireNonNull(parent);
    }

    public boolean isDraft() {
        return id == 0;
    }

    public boolean isOpen() {
        return state == State.OPEN;
    }

    /** Returns a copy, oldest first. */
    public Map<Key, Entry> children() {
        return children == null ? new LinkedHashMap<>(0) : new LinkedHashMap<>(children);
    }

    public void end(State how, byte[] outcome, long nowMs) {
        state = how;
        value = outcome;
        timeMs = nowMs;
    }

    public void countFailure(Instant at, String error) {
        failures++;
        List<FailedAttempt> kept = new ArrayList<>(errors.subList(errors.size() == MAX_ERRORS ? 1 : 0, errors.size()));
        kept.add(new FailedAttempt(at, Limits.shortened(error)));
        errors = List.copyOf(kept);
    }

    /** Returns the keys from the root, whose own is left out, to this entry. */
    public List<Key> path() {
        if (parent == null) {
            return new ArrayList<>();
        }
        List<Key> path = parent.path();
        path.add(key);
        return path;
    }

    /** Names it in a message, as in {@code sleep "ship/retry"}. */
    public String describe() {
        return kind.name().toLowerCase(Locale.ROOT) + " \""
                + path().stream().map(Key::name).collect(Collectors.joining("/")) + "\"";
    }

    void encode() {
        encoded = new BareWriter()
                .str(key.name)
                .varint(key.occurrence)
                .tag(KINDS.indexOf(kind))
                .varint(startedMs)
                .varint(id)
                .varint(parentId - History.LOWEST_ID)
                .varint(order)
                .tag(STATES.indexOf(state))
                .varint(timeMs)
                .varint(failures)
                .list(
                        errors,
                        (out, error) -> out.varint(error.at().toEpochMilli()).str(error.error()))
                .data(value)
                .toByteArray();
    }

    static Entry decode(byte[] stored) {
        BareReader in = new BareReader(stored);
        Entry entry = new Entry(
                new Key(in.str(), (int) in.varint()), KINDS.get(in.tag("an entry's kind", KINDS.size())), in.varint());
        entry.id = in.varint();
        entry.parentId = in.varint() + History.LOWEST_ID;
        entry.order = in.varint();
        entry.state = STATES.get(in.tag("an entry's state", STATES.size()));
        entry.timeMs = in.varint();
        entry.failures = (int) in.varint();
        entry.errors = in.list(each -> new FailedAttempt(Instant.ofEpochMilli(each.varint()), each.str()));
        entry.value = in.data();
        entry.encoded = stored;
        return entry;
    }
}

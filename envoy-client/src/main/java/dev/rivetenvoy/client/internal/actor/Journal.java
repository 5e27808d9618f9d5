package dev.rivetenvoy.client.internal.actor;

import dev.rivetenvoy.client.internal.engine.EngineLimits;
import dev.rivetenvoy.client.internal.link.Outbox;
import dev.rivetenvoy.client.internal.loop.Loop;
import dev.rivetenvoy.protocol.Checkpoint;
import dev.rivetenvoy.protocol.Event;
import dev.rivetenvoy.protocol.EventWrapper;
import dev.rivetenvoy.protocol.ToRivet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keeps each generation's events until the engine has read them, and its last command's index so that a replayed command
 * is not run twice. The engine never confirms an ack, and engine 2 acknowledges few events, so both also count as read
 * once enough time has passed on a live session. Belongs to the loop.
 */
public final class Journal {

    private static final int MAX_PER_MESSAGE = 1000;

    private record Key(String actorId, long generation) {}

    /** What the journal keeps of one generation. */
    static final class Entry {
        final String actorId;
        final long generation;
        final long createTs;
        long commandIndex = -1;
        boolean finished;
        private final List<EventWrapper> events = new ArrayList<>(0);
        private long nextEvent;

        /** Events below this index are on the current socket. */
        private long writtenBelow;

        private boolean ackDue;
        private long writtenNanos;

        private Entry(String actorId, long generation, long createTs) {
            this.actorId = actorId;
            this.generation = generation;
            this.createTs = createTs;
        }
    }

    private final Loop loop;
    private final Outbox outbox;
    private final Map<Key, Entry> entries = new HashMap<>();
    private Set<Entry> unwritten = new LinkedHashSet<>();

    /** Entries that the engine may not have read yet, in the order of their last write. */
    private Set<Entry> unsettled = new LinkedHashSet<>();

    private int retained;
    private boolean inSession;

    public Journal(Loop loop, Outbox outbox) {
        this.loop = loop;
        this.outbox = outbox;
    }

    public void sessionBegan() {
        inSession = true;
        unsettled.addAll(unwritten);
        unwritten = unsettled;
        unsettled = new LinkedHashSet<>();
        for (Entry entry : unwritten) {
            entry.writtenBelow = 0;
            entry.ackDue = true;
            entry.events.replaceAll(this::notOverdue);
        }
        loop.requestTick();
    }

    public void sessionEnded() {
        inSession = false;
    }

    public void acknowledged(List<Checkpoint> checkpoints) {
        for (Checkpoint checkpoint : checkpoints) {
            Entry entry = find(checkpoint);
            if (entry != null) {
                forgetBelow(entry, Math.min(checkpoint.index(), entry.writtenBelow - 1) + 1);
            }
        }
    }

    public void pinged() {
        long now = loop.nanos();
        for (Iterator<Entry> oldest = unsettled.iterator(); oldest.hasNext(); ) {
            Entry entry = oldest.next();
            if (now - entry.writtenNanos < EngineLimits.WRITE_SETTLES.toNanos()) {
                return;
            }
            oldest.remove();
            forgetBelow(entry, entry.writtenBelow);
            if (entry.finished && !unwritten.contains(entry)) {
                entries.remove(new Key(entry.actorId, entry.generation), entry);
            }
        }
    }

    /** Writes what is new, in as few messages as will hold it. */
    public void flush() {
        if (unwritten.isEmpty() || !inSession) {
            return;
        }
        List<EventWrapper> events = new ArrayList<>();
        List<Checkpoint> acks = new ArrayList<>();
        for (Entry entry : unwritten) {
            int first = (int) Math.max(0, entry.events.size() - (entry.nextEvent - entry.writtenBelow));
            events.addAll(entry.events.subList(first, entry.events.size()));
            entry.writtenBelow = entry.nextEvent;
            if (entry.ackDue) {
                entry.ackDue = false;
                acks.add(new Checkpoint(entry.actorId, entry.generation, entry.commandIndex));
            }
            entry.writtenNanos = loop.nanos();
            unsettled.remove(entry);
            unsettled.add(entry);
        }
        // A cleared set would keep its table, and every later flush would walk it.
        unwritten = new LinkedHashSet<>();
        send(events, ToRivet.Events::new);
        send(acks, ToRivet.AckCommands::new);
    }

    public boolean hasUnwrittenStop() {
        return unwritten.stream().anyMatch(entry -> entry.finished && !entry.events.isEmpty());
    }

    public boolean hasUnacknowledgedStop() {
        return unsettled.stream().anyMatch(entry -> entry.finished && !entry.events.isEmpty());
    }

    public int retainedEvents() {
        return retained;
    }

    public int size() {
        return entries.size();
    }

    public void clear() {
        entries.clear();
        unwritten.clear();
        unsettled.clear();
        retained = 0;
    }

    @Nullable
    Entry find(Checkpoint checkpoint) {
        return entries.get(new Key(checkpoint.actorId(), checkpoint.generation()));
    }

    /** Replaces any entry of that name, whose events the engine would take for the new actor's. */
    Entry open(Checkpoint checkpoint, long createTs) {
        Entry entry = new Entry(checkpoint.actorId(), checkpoint.generation(), createTs);
        Entry replaced = entries.put(new Key(entry.actorId, entry.generation), entry);
        if (replaced != null) {
            forgetBelow(replaced, replaced.nextEvent);
            unwritten.remove(replaced);
            unsettled.remove(replaced);
        }
        return entry;
    }

    /** Queues the ack of a command. Returns false if the command was handled before. */
    boolean commanded(Entry entry, long index) {
        boolean fresh = index > entry.commandIndex;
        entry.commandIndex = Math.max(index, entry.commandIndex);
        entry.ackDue = true;
        changed(entry);
        return fresh;
    }

    void emit(Entry entry, Event event) {
        int last = entry.events.size() - 1;
        if (event instanceof Event.SetAlarm
                && !inSession
                && last >= 0
                && entry.nextEvent > entry.writtenBelow
                && entry.events.get(last).event() instanceof Event.SetAlarm) {
            // Only the newest counts, so an outage need not collect them.
            entry.events.set(last, new EventWrapper(entry.events.get(last).checkpoint(), event));
            return;
        }
        entry.events.add(new EventWrapper(new Checkpoint(entry.actorId, entry.generation, entry.nextEvent++), event));
        entry.finished |= event instanceof Event.Stopped;
        retained++;
        changed(entry);
    }

    /** Engine 3 would discard an alarm that fell due during the outage, and with it the only wake. */
    private EventWrapper notOverdue(EventWrapper event) {
        long least = loop.millis() + EngineLimits.ALARM_NOTICE_MS;
        return event.event() instanceof Event.SetAlarm alarm && alarm.alarmTs() != null && alarm.alarmTs() < least
                ? new EventWrapper(event.checkpoint(), new Event.SetAlarm(least))
                : event;
    }

    private void changed(Entry entry) {
        unwritten.add(entry);
        loop.requestTick();
    }

    private void forgetBelow(Entry entry, long index) {
        int count = (int) Math.max(0, entry.events.size() - (entry.nextEvent - Math.max(0, index)));
        entry.events.subList(0, count).clear();
        retained -= count;
    }

    private <T> void send(List<T> items, Function<List<T>, ToRivet> message) {
        for (int at = 0; at < items.size(); at += MAX_PER_MESSAGE) {
            outbox.send(message.apply(items.subList(at, Math.min(items.size(), at + MAX_PER_MESSAGE))));
        }
    }
}

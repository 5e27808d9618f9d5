package dev.rivetenvoy.client.internal.actor;

import dev.rivetenvoy.client.internal.Services;
import dev.rivetenvoy.client.internal.loop.Loop;
import dev.rivetenvoy.client.internal.loop.Outbox;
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
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the engine has been told of each generation, and what it has commanded, kept until it cannot need either again. No
 * ack is ever confirmed, and engine 2 acknowledges few events, so both also settle with time. Belongs to the loop.
 */
public final class Journal {
    /** The engine closes a socket 15 s after the last pong that it read, so a ping this much later proves a write was read. */
    private static final long SETTLE_NANOS = TimeUnit.SECONDS.toNanos(60);

    private static final int MAX_PER_MESSAGE = 1000;

    private record Key(String actorId, long generation) {}

    /** One generation's page. */
    static final class Page {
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

        private Page(String actorId, long generation, long createTs) {
            this.actorId = actorId;
            this.generation = generation;
            this.createTs = createTs;
        }
    }

    private final Loop loop;
    private final Outbox outbox;
    private final Map<Key, Page> pages = new HashMap<>();
    private Set<Page> unwritten = new LinkedHashSet<>();

    /** By the time of the last write. */
    private Set<Page> unsettled = new LinkedHashSet<>();

    private int retained;
    private boolean inSession;

    public Journal(Services services) {
        this.loop = services.loop();
        this.outbox = services.outbox();
    }

    public void sessionBegan() {
        inSession = true;
        unsettled.addAll(unwritten);
        unwritten = unsettled;
        unsettled = new LinkedHashSet<>();
        for (Page page : unwritten) {
            page.writtenBelow = 0;
            page.ackDue = true;
            page.events.replaceAll(this::notOverdue);
        }
        loop.requestTick();
    }

    public void sessionEnded() {
        inSession = false;
    }

    public void acknowledged(List<Checkpoint> checkpoints) {
        for (Checkpoint checkpoint : checkpoints) {
            Page page = find(checkpoint);
            if (page != null) {
                forgetBelow(page, Math.min(checkpoint.index(), page.writtenBelow - 1) + 1);
            }
        }
    }

    public void pinged() {
        long now = loop.nanos();
        for (Iterator<Page> oldest = unsettled.iterator(); oldest.hasNext(); ) {
            Page page = oldest.next();
            if (now - page.writtenNanos < SETTLE_NANOS) {
                return;
            }
            oldest.remove();
            forgetBelow(page, page.writtenBelow);
            if (page.finished && !unwritten.contains(page)) {
                pages.remove(new Key(page.actorId, page.generation), page);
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
        for (Page page : unwritten) {
            int first = (int) Math.max(0, page.events.size() - (page.nextEvent - page.writtenBelow));
            events.addAll(page.events.subList(first, page.events.size()));
            page.writtenBelow = page.nextEvent;
            if (page.ackDue) {
                page.ackDue = false;
                acks.add(new Checkpoint(page.actorId, page.generation, page.commandIndex));
            }
            page.writtenNanos = loop.nanos();
            unsettled.remove(page);
            unsettled.add(page);
        }
        // A cleared set would keep its table, and every later flush would walk it.
        unwritten = new LinkedHashSet<>();
        send(events, ToRivet.Events::new);
        send(acks, ToRivet.AckCommands::new);
    }

    public boolean hasUnwrittenStop() {
        return unwritten.stream().anyMatch(page -> page.finished && !page.events.isEmpty());
    }

    public boolean hasUnacknowledgedStop() {
        return unsettled.stream().anyMatch(page -> page.finished && !page.events.isEmpty());
    }

    public int retainedEvents() {
        return retained;
    }

    public int size() {
        return pages.size();
    }

    public void clear() {
        pages.clear();
        unwritten.clear();
        unsettled.clear();
        retained = 0;
    }

    @Nullable
    Page find(Checkpoint checkpoint) {
        return pages.get(new Key(checkpoint.actorId(), checkpoint.generation()));
    }

    /** Replaces any page of that name, whose events the engine would take for the new actor's. */
    Page open(Checkpoint checkpoint, long createTs) {
        Page page = new Page(checkpoint.actorId(), checkpoint.generation(), createTs);
        Page replaced = pages.put(new Key(page.actorId, page.generation), page);
        if (replaced != null) {
            forgetBelow(replaced, replaced.nextEvent);
            unwritten.remove(replaced);
            unsettled.remove(replaced);
        }
        return page;
    }

    /** Queues the ack of a command. Returns false if the command was handled before. */
    boolean commanded(Page page, long index) {
        boolean fresh = index > page.commandIndex;
        page.commandIndex = Math.max(index, page.commandIndex);
        page.ackDue = true;
        changed(page);
        return fresh;
    }

    void emit(Page page, Event event) {
        int last = page.events.size() - 1;
        if (event instanceof Event.SetAlarm
                && !inSession
                && last >= 0
                && page.nextEvent > page.writtenBelow
                && page.events.get(last).event() instanceof Event.SetAlarm) {
            // Only the newest counts, so an outage need not collect them.
            page.events.set(last, new EventWrapper(page.events.get(last).checkpoint(), event));
            return;
        }
        page.events.add(new EventWrapper(new Checkpoint(page.actorId, page.generation, page.nextEvent++), event));
        page.finished |= event instanceof Event.Stopped;
        retained++;
        changed(page);
    }

    /** Engine 3 would discard an alarm that fell due during the outage, and with it the only wake. */
    private EventWrapper notOverdue(EventWrapper event) {
        long least = loop.millis() + Alarm.NOTICE_MS;
        return event.event() instanceof Event.SetAlarm alarm && alarm.alarmTs() != null && alarm.alarmTs() < least
                ? new EventWrapper(event.checkpoint(), new Event.SetAlarm(least))
                : event;
    }

    private void changed(Page page) {
        unwritten.add(page);
        loop.requestTick();
    }

    private void forgetBelow(Page page, long index) {
        int count = (int) Math.max(0, page.events.size() - (page.nextEvent - Math.max(0, index)));
        page.events.subList(0, count).clear();
        retained -= count;
    }

    private <T> void send(List<T> items, Function<List<T>, ToRivet> message) {
        for (int at = 0; at < items.size(); at += MAX_PER_MESSAGE) {
            outbox.send(message.apply(items.subList(at, Math.min(items.size(), at + MAX_PER_MESSAGE))));
        }
    }
}

package dev.rivetenvoy.actors.internal.queue;

import dev.rivetenvoy.actors.internal.contract.StateCodec;
import dev.rivetenvoy.actors.internal.invoke.RefusedException;
import dev.rivetenvoy.actors.internal.store.KeyRange;
import dev.rivetenvoy.actors.internal.store.Layout;
import dev.rivetenvoy.actors.internal.turn.TurnData;
import dev.rivetenvoy.actors.internal.wire.QueueSend;
import dev.rivetenvoy.actors.spi.InspectedWork;
import dev.rivetenvoy.client.spi.ErrorCodes;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows an actor's queues to the inspector, whether or not they are declared. Used in a turn. */
public record QueueViews(TurnData data, Queues queues, StateCodec codec) {
    private static final int REMOVED_AT_ONCE = 256;

    public List<InspectedWork.QueueSummary> list() {
        Set<String> names = new TreeSet<>(queues.names());
        data.scan(KeyRange.under(Layout.QUEUE_HEADERS))
                .forEachRemaining(entry -> names.add(entry.getKey().textAfter(Layout.QUEUE_HEADERS.bytes().length)));
        return names.stream().map(this::summary).toList();
    }

    public Stream<InspectedWork.Queued> messages(String name, int skipped) {
        if (list().stream().noneMatch(queue -> queue.name().equals(name))) {
            throw notFound(name);
        }
        Backlog backlog = new Backlog(data, name);
        return IntStream.range(skipped, backlog.size()).mapToObj(backlog::get).map(this::show);
    }

    public InspectedWork.Queued add(String name, @Nullable Object body) throws Exception {
        DeclaredQueue<?> queue = declared(name);
        queue.accept(new QueueSend(body, null), null, false);
        return show(queue.backlog.get(queue.size() - 1));
    }

    public void clear(String name) {
        DeclaredQueue<?> queue = declared(name);
        RefusedException removed =
                new RefusedException(410, ErrorCodes.INSPECTOR_MESSAGE_REMOVED, "An operator emptied the queue");
        while (queue.size() > 0) {
            List<StoredMessage> oldest = IntStream.range(0, Math.min(queue.size(), REMOVED_AT_ONCE))
                    .mapToObj(queue.backlog::get)
                    .toList();
            oldest.forEach(message -> queue.fail(message, removed));
            queue.remove(oldest);
        }
    }

    private InspectedWork.QueueSummary summary(String name) {
        Backlog backlog = new Backlog(data, name);
        int capacity = queues.find(name).map(DeclaredQueue::capacity).orElse(0);
        return new InspectedWork.QueueSummary(
                name,
                backlog.size(),
                capacity,
                backlog.isPaused(),
                backlog.trouble().failures());
    }

    private InspectedWork.Queued show(StoredMessage message) {
        return new InspectedWork.Queued(
                message.number(),
                Instant.ofEpochMilli(message.acceptedMs()),
                codec.readTree(message.body(), 0, message.body().length));
    }

    private DeclaredQueue<?> declared(String name) {
        return queues.find(name).orElseThrow(() -> notFound(name));
    }

    private static RefusedException notFound(String name) {
        return new RefusedException(404, ErrorCodes.QUEUE_NOT_FOUND, "Queue `" + name + "` was not found.");
    }
}

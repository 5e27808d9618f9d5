package dev.rivetenvoy.actors.internal.work;

import dev.rivetenvoy.actors.DeadLetter;
import dev.rivetenvoy.actors.internal.contract.StateCodec;
import dev.rivetenvoy.actors.internal.queue.QueueViews;
import dev.rivetenvoy.actors.internal.turn.TurnData;
import dev.rivetenvoy.actors.spi.InspectedWork;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows an actor's durable work to the inspector. Used in a turn. */
public final class WorkViews implements InspectedWork {
    private final DurableWork work;
    private final TurnData data;
    private final StateCodec codec;
    private final Runnable beforeNewWork;

    /** @param beforeNewWork throws if this start can run none */
    public WorkViews(DurableWork work, TurnData data, StateCodec codec, Runnable beforeNewWork) {
        this.work = work;
        this.data = data;
        this.codec = codec;
        this.beforeNewWork = beforeNewWork;
    }

    @Override
    public Stream<Scheduled> schedules() {
        return work.schedules().items().map(item -> {
            ScheduledCall call = ScheduledCall.decode(item.payload());
            List<?> arguments = call.arguments().stream()
                    .map(stored -> codec.readTree(stored, 0, stored.length))
                    .toList();
            return new Scheduled(Schedules.describe(item), arguments, call.zone());
        });
    }

    @Override
    public boolean cancelSchedule(String id) {
        return work.schedules().cancel(id);
    }

    @Override
    public List<QueueSummary> queues() {
        return queueViews().list();
    }

    @Override
    public Stream<Queued> messages(String queue, int skipped) {
        return queueViews().messages(queue, skipped);
    }

    @Override
    public Queued enqueue(String queue, @Nullable Object body) throws Exception {
        beforeNewWork.run();
        return queueViews().add(queue, body);
    }

    @Override
    public void clearQueue(String queue) {
        beforeNewWork.run();
        queueViews().clear(queue);
    }

    @Override
    public Stream<DeadLetter> deadLetters() {
        return work.deadLetters().stream();
    }

    @Override
    public boolean retryDeadLetter(String id) {
        beforeNewWork.run();
        return work.deadLetters().retry(id);
    }

    @Override
    public boolean deleteDeadLetter(String id) {
        return work.deadLetters().delete(id);
    }

    @Override
    public Stream<Outgoing> outbox() {
        return work.outbox().waiting();
    }

    private QueueViews queueViews() {
        return new QueueViews(data, work.queues(), codec);
    }
}

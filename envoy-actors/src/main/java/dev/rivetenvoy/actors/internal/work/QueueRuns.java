package dev.rivetenvoy.actors.internal.work;

import dev.rivetenvoy.actors.DeadLetter;
import dev.rivetenvoy.actors.UserError;
import dev.rivetenvoy.actors.internal.contract.StateCodec;
import dev.rivetenvoy.actors.internal.invoke.RefusedException;
import dev.rivetenvoy.actors.internal.queue.Backlog;
import dev.rivetenvoy.actors.internal.queue.DeclaredQueue;
import dev.rivetenvoy.actors.internal.queue.Queues;
import dev.rivetenvoy.actors.internal.queue.StoredMessage;
import dev.rivetenvoy.actors.internal.turn.Turn;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.Handle;
import dev.rivetenvoy.client.spi.ErrorCodes;
import dev.rivetenvoy.protocol.BareReader;
import dev.rivetenvoy.protocol.BareWriter;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/**
 * Runs the consumers of queues. A queue has one item in the index for as long as its consumer has work, however many
 * messages it holds, and the claim on that item keeps them in order. Used in a turn.
 */
final class QueueRuns {
    static final String KIND = "queue";

    /** The kind of a message whose dead letter is being retried. */
    static final String RETRIED_KIND = "requeue";

    /** After this long a queue's item goes behind the other work that is due, which a backlog would otherwise starve. */
    private static final long SHARE_MS = 20;

    private final ActorContext actor;
    private final Turn turn;
    private final WorkIndex index;
    private final Retries retries;
    private final Queues queues;
    private final StateCodec codec;
    private final BiConsumer<WorkItem, String> onUnusable;

    /** @param onUnusable is given an item that this release cannot run, and the reason */
    QueueRuns(
            ActorContext actor,
            Turn turn,
            WorkIndex index,
            Retries retries,
            StateCodec codec,
            BiConsumer<WorkItem, String> onUnusable,
            Queues queues) {
        this.actor = actor;
        this.turn = turn;
        this.index = index;
        this.retries = retries;
        this.codec = codec;
        this.onUnusable = onUnusable;
        this.queues = queues;
    }

    /** Adds, moves or removes the queue's item, so that it says when the consumer should run next. */
    void reschedule(DeclaredQueue<?> queue) {
        String id = "#queue:" + queue.name();
        WorkItem item = index.find(id).orElse(null);
        long notBeforeMs = queue.backlog.trouble().notBeforeMs();
        long dueMs = Math.max(actor.now().toEpochMilli(), notBeforeMs);
        if (!queue.hasWork()) {
            if (item != null) {
                index.remove(item);
            }
        } else if (item == null) {
            index.add(new WorkItem(
                    id, dueMs, KIND, 0, new BareWriter().str(queue.name()).toByteArray()));
        } else if (item.dueMs() > dueMs || item.dueMs() < Math.max(notBeforeMs, dueMs - SHARE_MS)) {
            index.replace(item, item.postponed(dueMs, 0));
        }
    }

    /** Makes an attempt at the queue's oldest message, or batch. */
    boolean begin(WorkItem item, Handle claim) {
        declared(item, new BareReader(item.payload()).str()).ifPresent(queue -> {
            List<StoredMessage> messages = turn.run(() -> queue.hasWork() ? queue.nextBatch() : List.of());
            if (messages.isEmpty()) {
                turn.runStep(() -> index.remove(item));
            } else {
                Batch batch = new Batch(queue, messages);
                Retries rule = queue.retryPolicy().map(retries::under).orElse(retries);
                queues.replies().during(() -> rule.attempt(batch, () -> queue.handle(messages, batch.workId())));
            }
        });
        return false;
    }

    /** Puts the message of a dead letter at the end of its queue. */
    boolean beginRetried(WorkItem item, Handle claim) {
        BareReader in = new BareReader(item.payload());
        declared(item, in.str())
                .ifPresent(queue -> turn.runStep(() -> {
                    index.remove(item);
                    queue.addAgain(in.data());
                }));
        return false;
    }

    private Optional<DeclaredQueue<?>> declared(WorkItem item, String name) {
        Optional<DeclaredQueue<?>> queue = queues.find(name);
        if (queue.isEmpty()) {
            onUnusable.accept(item, "The actor declares no queue " + name);
        }
        return queue;
    }

    private final class Batch implements Attempt {
        private final DeclaredQueue<?> queue;
        private final List<StoredMessage> messages;
        private final StoredMessage first;
        private final Backlog.Trouble trouble;

        Batch(DeclaredQueue<?> queue, List<StoredMessage> messages) {
            this.queue = queue;
            this.messages = messages;
            this.first = messages.get(0);
            this.trouble = queue.backlog.trouble();
        }

        /** The number has a fixed width, so that dead letters are listed and retried in their order. */
        @Override
        public String workId() {
            return "#queued:" + queue.name() + ":" + HexFormat.of().toHexDigits(first.number(), 12);
        }

        @Override
        public String description() {
            return (messages.size() == 1 ? "Message " : "The batch from message ") + first.number() + " of queue "
                    + queue.name();
        }

        @Override
        public int earlierFailures() {
            return trouble.failures();
        }

        @Override
        public boolean isPending() {
            return queue.backlog.firstNumber() == first.number();
        }

        @Override
        public void finish() {
            queue.remove(messages);
        }

        @Override
        public void finishAfter(Throwable failure) {
            queue.fail(
                    first,
                    failure instanceof UserError answer
                            ? answer
                            : new RefusedException(
                                    500,
                                    ErrorCodes.QUEUE_MESSAGE_FAILED,
                                    "The message could not be handled, and is kept as a dead letter"));
            finish();
        }

        @Override
        public boolean divide() {
            if (messages.size() > 1) {
                queue.backlog.setTrouble(new Backlog.Trouble(0, 0, first.number() + messages.size()));
            }
            return messages.size() > 1;
        }

        @Override
        public void postpone(long dueMs, int failures) {
            queue.backlog.setTrouble(new Backlog.Trouble(failures, dueMs, trouble.singleBefore()));
            reschedule(queue);
        }

        @Override
        public StoredDeadLetters.Remains remains() {
            byte[] body = first.body();
            byte[] payload = new BareWriter().str(queue.name()).data(body).toByteArray();
            return new StoredDeadLetters.Remains(
                    workId(),
                    DeadLetter.Kind.QUEUE_MESSAGE,
                    queue.name(),
                    Collections.singletonList(codec.readTree(body, 0, body.length)),
                    new WorkItem(workId(), 0, RETRIED_KIND, 0, payload));
        }
    }
}

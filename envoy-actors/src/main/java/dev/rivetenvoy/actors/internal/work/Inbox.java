package dev.rivetenvoy.actors.internal.work;

import dev.rivetenvoy.actors.CallingActor;
import dev.rivetenvoy.actors.Connection;
import dev.rivetenvoy.actors.DeadLetter;
import dev.rivetenvoy.actors.Invocation;
import dev.rivetenvoy.actors.internal.contract.Contract;
import dev.rivetenvoy.actors.internal.contract.Signature;
import dev.rivetenvoy.actors.internal.invoke.ActorInterfaces;
import dev.rivetenvoy.actors.internal.invoke.Invoker;
import dev.rivetenvoy.actors.internal.invoke.Origin;
import dev.rivetenvoy.actors.internal.turn.Turn;
import dev.rivetenvoy.actors.internal.wire.PeerProof;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.Handle;
import dev.rivetenvoy.client.spi.ActorRuntime;
import dev.rivetenvoy.protocol.BareReader;
import dev.rivetenvoy.protocol.BareWriter;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Handles the messages that other actors deliver. Each is one transaction, which also moves its sender's mark, so a repeat
 * is skipped. A message that fails stays with its sender, and holds up the ones behind it. Used in a turn.
 */
public final class Inbox {
    /** The kind of a received message whose dead letter is being retried. */
    static final String RETRIED_KIND = "received";

    /** After this long the rest of a batch is left for the next, so that other callers get their turn. */
    private static final long BATCH_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private static final long WHILE_BUSY_MS = 500;
    private static final long WHILE_FULL_MS = 60_000;

    private final ActorRuntime runtime;
    private final ActorContext actor;
    private final Turn turn;
    private final WorkIndex index;
    private final Retries retries;
    private final Invoker invoker;
    private final ActorInterfaces interfaces;
    private final BooleanSupplier isEnding;
    private final SenderMarks marks;

    /** The senders whose message has given up its turn. They may repeat the delivery meanwhile. */
    private final Set<String> busy = new HashSet<>(0);

    Inbox(
            ActorRuntime runtime,
            Turn turn,
            WorkIndex index,
            Retries retries,
            Invoker invoker,
            ActorInterfaces interfaces,
            BooleanSupplier isEnding) {
        this.runtime = runtime;
        this.actor = runtime.context();
        this.turn = turn;
        this.index = index;
        this.retries = retries;
        this.invoker = invoker;
        this.interfaces = interfaces;
        this.isEnding = isEnding;
        this.marks = new SenderMarks(actor, turn.data());
    }

    /** Serves {@link Delivery#ACTION}, and returns the tree of its answer, which must wait for the saves before it. */
    public Object deliver(List<?> arguments, Connection caller) {
        Delivery delivery = Delivery.fromArguments(arguments);
        String sender = delivery.sender();
        long waitMs = WHILE_BUSY_MS;
        try {
            if (busy.add(sender)) {
                try {
                    waitMs = handle(delivery, caller);
                } finally {
                    if (actor.holdsTurn()) {
                        busy.remove(sender);
                    }
                }
            }
            return new Delivery.Receipt(turn.run(() -> marks.get(sender)).through(), waitMs).toTree();
        } catch (RuntimeException unrecorded) {
            // Not a refusal, which would use up one of the sender's attempts.
            invoker.log(unrecorded, "Taking a delivery of messages");
            return new Delivery.Receipt(0, WHILE_BUSY_MS).toTree();
        }
    }

    /** Makes an attempt at a message whose dead letter was retried. Its sender is done with it. */
    boolean beginRetried(WorkItem item, Handle claim) {
        BareReader in = new BareReader(item.payload());
        Message message = Message.decode(in.data());
        CallingActor from = in.optional(PeerProof::readActor);
        Attempt attempt = new ItemAttempt(index, item) {
            @Override
            public String description() {
                return describe(message);
            }

            @Override
            public StoredDeadLetters.Remains remains() {
                return remainsOf(item.id(), message, from);
            }
        };
        retries.attempt(attempt, () -> call(message, null, from, item.id()));
        return false;
    }

    /** Returns how long the sender should wait before it delivers what is left. */
    private long handle(Delivery delivery, Connection caller) {
        String sender = delivery.sender();
        SenderMarks.Mark mark = turn.run(() -> marks.get(sender));
        if (mark.equals(SenderMarks.Mark.NONE) && !turn.run(marks::admitsNewSender)) {
            return WHILE_FULL_MS;
        }
        CallingActor from = caller.callingActor().orElse(null);
        long deadline = runtime.nanoTime() + BATCH_NANOS;
        for (byte[] bytes : delivery.messages()) {
            Message message = Message.decode(bytes);
            if (message.number() <= mark.through()) {
                continue;
            }
            if (isEnding.getAsBoolean()) {
                return WHILE_BUSY_MS;
            }
            boolean isFailing = mark.failing() == message.number();
            if (!isFailing || mark.notBeforeMs() <= actor.now().toEpochMilli()) {
                Received attempt = new Received(sender, from, message, isFailing ? mark.failures() : 0);
                retries.attempt(attempt, () -> call(message, caller, from, attempt.workId()));
                mark = turn.run(() -> marks.get(sender));
            }
            if (mark.through() < message.number()) {
                return Math.max(1, mark.notBeforeMs() - actor.now().toEpochMilli());
            }
            if (runtime.nanoTime() - deadline > 0) {
                break;
            }
        }
        return 0;
    }

    private void call(Message message, @Nullable Connection caller, @Nullable CallingActor from, String workId)
            throws Exception {
        Signature method = interfaces.action(message.action(), from);
        invoker.call(
                new Contract.Call(method, method.readArguments(message.argumentTrees(), true)),
                new Origin(Invocation.Kind.MESSAGE, caller, from, workId));
    }

    private static String describe(Message message) {
        return "The message " + message.action();
    }

    private static StoredDeadLetters.Remains remainsOf(String id, Message message, @Nullable CallingActor from) {
        byte[] payload = new BareWriter()
                .data(message.encode())
                .optional(from, PeerProof::writeActor)
                .toByteArray();
        return new StoredDeadLetters.Remains(
                id,
                DeadLetter.Kind.RECEIVED_MESSAGE,
                message.action(),
                message.argumentTrees(),
                new WorkItem(id, 0, RETRIED_KIND, 0, payload));
    }

    private final class Received implements Attempt {
        private final String sender;
        private final @Nullable CallingActor from;
        private final Message message;
        private final int failures;

        Received(String sender, @Nullable CallingActor from, Message message, int failures) {
            this.sender = sender;
            this.from = from;
            this.message = message;
            this.failures = failures;
        }

        /** The sender's name stays private, since it is what protects its place in the order. */
        @Override
        public String workId() {
            return "#received:" + sender.substring(0, sender.length() / 2) + ":" + message.number();
        }

        @Override
        public String description() {
            return describe(message);
        }

        @Override
        public int earlierFailures() {
            return failures;
        }

        @Override
        public boolean isPending() {
            return marks.get(sender).through() < message.number();
        }

        @Override
        public void finish() {
            marks.put(sender, new SenderMarks.Mark(message.number(), 0, 0, 0));
        }

        @Override
        public void postpone(long dueMs, int newFailures) {
            marks.put(sender, new SenderMarks.Mark(marks.get(sender).through(), message.number(), newFailures, dueMs));
        }

        @Override
        public StoredDeadLetters.Remains remains() {
            return remainsOf(workId(), message, from);
        }
    }
}

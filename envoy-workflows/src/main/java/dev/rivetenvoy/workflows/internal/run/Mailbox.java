package dev.rivetenvoy.workflows.internal.run;

import dev.rivetenvoy.actors.UserError;
import dev.rivetenvoy.actors.spi.QueueReader;
import dev.rivetenvoy.protocol.BareReader;
import dev.rivetenvoy.protocol.BareWriter;
import dev.rivetenvoy.workflows.Received;
import dev.rivetenvoy.workflows.internal.store.RunRecord;
import dev.rivetenvoy.workflows.internal.store.RunRecord.WaitingSignal;
import dev.rivetenvoy.workflows.internal.store.RunStore;
import dev.rivetenvoy.workflows.internal.store.Times;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where a wait finds its message. Used in a turn. A method throws IllegalStateException if the code must change first. */
interface Mailbox {
    /** Returns when the oldest message was accepted, or never if there is none. */
    long oldestMs();

    /** Removes the oldest message, and returns what to record of it. */
    byte[] take();

    /** Returns the queue whose next message must wake the run. */
    default Optional<String> queue() {
        return Optional.empty();
    }

    /** A queue. With {@code isAnswered} the code answers the sender, and otherwise taking the message does. */
    record OfQueue<M>(QueueReader<M> reader, boolean isAnswered) implements Mailbox {
        @Override
        public long oldestMs() {
            return reader.oldestAcceptedAt().map(Instant::toEpochMilli).orElse(Times.NEVER);
        }

        @Override
        public byte[] take() {
            QueueReader.Taken<M> taken = reader.take(Instant.MAX).orElseThrow();
            if (!isAnswered) {
                reader.complete(taken.replyTo());
            }
            return new BareWriter().data(taken.stored()).str(taken.replyTo()).toByteArray();
        }

        @Override
        public Optional<String> queue() {
            return Optional.of(reader.name());
        }

        /** From any thread. */
        Received<M> read(byte[] recorded) {
            BareReader in = new BareReader(recorded);
            return new Message<>(reader.decode(in.data()), reader, in.str());
        }
    }

    /** A message as the workflow's code gets it. */
    final class Message<M> implements Received<M> {
        private final M body;
        private final QueueReader<M> reader;
        private final String replyTo;

        private Message(M body, QueueReader<M> reader, String replyTo) {
            this.body = body;
            this.reader = reader;
            this.replyTo = replyTo;
        }

        @Override
        public M body() {
            return body;
        }

        @Override
        public void reply(@Nullable Object reply) {
            reader.reply(replyTo, reply);
        }

        @Override
        public void refuse(UserError error) {
            reader.refuse(replyTo, error);
        }
    }

    record OfSignals(RunStore runs, String runKey, String name) implements Mailbox {
        @Override
        public long oldestMs() {
            return oldest(runs.get(runKey)).map(WaitingSignal::sentMs).orElse(Times.NEVER);
        }

        @Override
        public byte[] take() {
            RunRecord run = runs.get(runKey);
            return runs.takeSignal(run, oldest(run).orElseThrow());
        }

        private Optional<WaitingSignal> oldest(RunRecord run) {
            return run.signals.stream()
                    .filter(signal -> signal.name().equals(name))
                    .findFirst();
        }
    }
}

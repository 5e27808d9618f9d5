package dev.rivetenvoy.actors.internal.work;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rivetenvoy.actors.DeadLetter;
import dev.rivetenvoy.actors.DeadLetters;
import dev.rivetenvoy.actors.internal.store.Cell;
import dev.rivetenvoy.actors.internal.store.KeyRange;
import dev.rivetenvoy.actors.internal.store.Layout;
import dev.rivetenvoy.actors.internal.store.StoreKey;
import dev.rivetenvoy.actors.internal.turn.TurnData;
import dev.rivetenvoy.actors.internal.value.CborWriter;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.protocol.BareReader;
import dev.rivetenvoy.protocol.BareWriter;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Keeps each dead letter with the work item that tries it again. Used in a turn. */
final class StoredDeadLetters implements DeadLetters {
    private static final int MAX_ID_BYTES = 512;
    private static final int MAX_ERROR_CHARS = 2000;

    /**
     * What is kept of work that ran out of attempts.
     *
     * @param arguments trees, for people to read
     * @param retry what goes into the index if the letter is retried
     */
    record Remains(String id, DeadLetter.Kind kind, String action, List<?> arguments, WorkItem retry) {}

    private record Stored(DeadLetter letter, WorkItem retry) {}

    private final ActorContext actor;
    private final TurnData data;
    private final WorkIndex index;

    StoredDeadLetters(ActorContext actor, TurnData data, WorkIndex index) {
        this.actor = actor;
        this.data = data;
        this.index = index;
    }

    DeadLetter add(Remains remains, int attempts, Throwable failure) {
        String error = failure.toString();
        byte[] stored = new BareWriter()
                .str(remains.id)
                .tag(remains.kind.ordinal())
                .str(remains.action)
                .data(CborWriter.write(remains.arguments))
                .varint(attempts)
                .i64(actor.now().toEpochMilli())
                .data(error.substring(0, Math.min(error.length(), MAX_ERROR_CHARS))
                        .getBytes(UTF_8))
                .data(remains.retry.encode())
                .toByteArray();
        data.put(key(remains.id), stored, null);
        return decode(stored).letter;
    }

    @Override
    public Stream<DeadLetter> stream() {
        return data.stream(KeyRange.under(Layout.DEAD_LETTERS), stored -> decode(stored).letter);
    }

    @Override
    public boolean retry(String id) {
        Optional<byte[]> stored = take(id);
        stored.map(StoredDeadLetters::decode).map(Stored::retry).ifPresent(item -> {
            index.find(item.id()).ifPresent(index::remove);
            index.add(item.postponed(actor.now().toEpochMilli(), 0));
        });
        return stored.isPresent();
    }

    @Override
    public boolean delete(String id) {
        return take(id).isPresent();
    }

    private Optional<byte[]> take(String id) {
        Cell cell = StoreKey.canHold(id, MAX_ID_BYTES) ? data.get(key(id)) : Cell.ABSENT;
        if (!cell.isPresent()) {
            return Optional.empty();
        }
        data.delete(key(id));
        return Optional.of(cell.bytes());
    }

    private static Stored decode(byte[] stored) {
        BareReader in = new BareReader(stored);
        DeadLetter.Kind[] kinds = DeadLetter.Kind.values();
        DeadLetter letter = new DeadLetter(
                in.str(),
                kinds[in.tag("a dead letter's kind", kinds.length)],
                in.str(),
                Collections.unmodifiableList(Message.readArguments(in.data())),
                (int) in.varint(),
                Instant.ofEpochMilli(in.i64()),
                in.str());
        return new Stored(letter, WorkItem.decode(in.data()));
    }

    private static StoreKey key(String id) {
        return Layout.DEAD_LETTERS.withText(id);
    }
}

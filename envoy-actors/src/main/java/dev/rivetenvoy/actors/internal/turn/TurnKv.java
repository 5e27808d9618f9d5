package dev.rivetenvoy.actors.internal.turn;

import dev.rivetenvoy.actors.internal.store.Cell;
import dev.rivetenvoy.actors.internal.store.KeyRange;
import dev.rivetenvoy.actors.internal.store.Store;
import dev.rivetenvoy.actors.internal.store.StoreKey;
import dev.rivetenvoy.client.ActorContext;
import dev.rivetenvoy.client.spi.KeySpace;
import dev.rivetenvoy.client.storage.AsyncKv;
import dev.rivetenvoy.client.storage.Kv;
import dev.rivetenvoy.client.storage.KvEntry;
import dev.rivetenvoy.client.storage.KvPage;
import dev.rivetenvoy.client.storage.KvRange;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** One space of a typed actor's KV store, whose calls are part of the turn's transaction. */
final class TurnKv implements Kv {
    private static final String LIBRARY_SPACES = "rivetenvoy.";
    private static final int MAX_READ = 512;

    private final ActorContext actor;
    private final Turn turn;
    private final TurnData data;
    private final KeySpace space;

    TurnKv(ActorContext actor, Turn turn, KeySpace space) {
        this.actor = actor;
        this.turn = turn;
        this.data = turn.data();
        this.space = space;
    }

    @Override
    public Optional<byte[]> get(byte[] key) {
        StoreKey stored = key(key);
        return turn.inTurn(() -> content(data.get(stored)));
    }

    @Override
    public List<Optional<byte[]>> getAll(List<byte[]> keys) {
        List<StoreKey> stored = keys.stream().map(this::key).toList();
        return turn.inTurn(
                () -> data.heads(stored).stream().map(TurnKv::content).toList());
    }

    @Override
    public void putAll(List<KvEntry> entries) {
        List<byte[]> keys = space.storedKeysOfPut(entries);
        write(() -> {
            for (int i = 0; i < keys.size(); i++) {
                data.overwrite(new StoreKey(keys.get(i)), entries.get(i).value().clone(), null);
            }
        });
    }

    @Override
    public void deleteAll(List<byte[]> keys) {
        List<StoreKey> stored = keys.stream().map(this::key).toList();
        write(() -> stored.forEach(key -> data.overwrite(key, null, null)));
    }

    @Override
    public void deleteRange(KvRange range) {
        KeyRange stored = range(range);
        write(() -> data.deleteRange(stored));
    }

    @Override
    public KvPage page(KvRange range, int limit) {
        if (limit < 0) {
            throw new IllegalArgumentException("A page's limit must not be negative, but is " + limit);
        }
        KeyRange stored = range(range);
        return limit == 0 ? new KvPage(List.of(), Optional.of(range)) : turn.inTurn(() -> read(range, stored, limit));
    }

    @Override
    public Kv space(String name) {
        if (name.startsWith(LIBRARY_SPACES)) {
            throw new IllegalArgumentException("KV spaces whose names begin with " + LIBRARY_SPACES
                    + " belong to the library; choose another name");
        }
        return new TurnKv(actor, turn, KeySpace.named(name));
    }

    @Override
    public AsyncKv async() {
        return new AsyncTurnKv(actor, turn, this);
    }

    private KvPage read(KvRange range, KeyRange stored, int limit) {
        List<KvEntry> entries = new ArrayList<>();
        KeyRange rest = stored;
        while (rest != null && entries.size() < limit) {
            Store.RangePart part = data.read(rest, range.isReversed(), Math.min(MAX_READ, limit - entries.size()));
            part.cells()
                    .forEach((key, cell) -> entries.add(
                            KvEntry.of(space.userKey(key.bytes()), cell.bytes().clone())));
            rest = part.rest();
        }
        return new KvPage(
                Collections.unmodifiableList(entries),
                rest == null
                        ? Optional.empty()
                        : Optional.of(range.after(entries.get(limit - 1).key())));
    }

    private void write(Runnable change) {
        turn.inTurn(() -> {
            change.run();
            return change;
        });
    }

    private StoreKey key(byte[] key) {
        return new StoreKey(space.stored(key));
    }

    private KeyRange range(KvRange range) {
        return new KeyRange(new StoreKey(space.start(range)), new StoreKey(space.end(range)));
    }

    private static Optional<byte[]> content(Cell cell) {
        return cell.isPresent() ? Optional.of(cell.bytes().clone()) : Optional.empty();
    }
}

package dev.rivetenvoy.actors.internal.state;

import dev.rivetenvoy.actors.StateList;
import dev.rivetenvoy.actors.internal.list.Item;
import dev.rivetenvoy.actors.internal.list.PackedList;
import dev.rivetenvoy.actors.internal.store.StoreKey;
import dev.rivetenvoy.actors.internal.turn.TurnData;
import java.util.List;

/** A state that is a list, stored as a {@link PackedList}. */
final class StoredList<T> extends SplicingList<T> implements StateList<T> {
    private final CollectionHeader header;
    private StoreKey prefix;
    private PackedList items;

    StoredList(TurnData data, Field<T> field, CollectionHeader header) {
        super(data, field);
        this.header = header;
        this.prefix = header.items();
        this.items = new PackedList(data, prefix);
    }

    @Override
    public int size() {
        return header.size();
    }

    @Override
    Item item(int index) {
        return items().get(header.root(), index);
    }

    @Override
    void replace(int from, int to, List<Item> added) {
        if (to - from == size() && size() > 1) {
            // Clearing reads nothing.
            header.clear();
            header.setRoot(items().splice(header.root(), 0, 0, added));
        } else {
            header.setRoot(items().splice(header.root(), from, to, added));
        }
    }

    private PackedList items() {
        if (!header.items().equals(prefix)) {
            prefix = header.items();
            items = new PackedList(data, prefix);
        }
        return items;
    }
}

package dev.rivetenvoy.actors.internal.state;

import dev.rivetenvoy.actors.State;
import dev.rivetenvoy.actors.StateList;
import dev.rivetenvoy.actors.StateMap;
import dev.rivetenvoy.actors.internal.contract.StateCodec;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;

/** Declares one start's state. */
public final class Fields {
    private final Store store;
    private final StateCodec codec;
    private final List<String> names = new ArrayList<>(4);

    public Fields(Store store, StateCodec codec) {
        this.store = store;
        this.codec = codec;
    }

    public <T> State<T> value(String name, Type type, T initial) {
        Field<T> field = declare(name, Field.VALUE, type);
        State<T> state = new State<>() {
            @Override
            public T get() {
                // Also absent after the turn that declared it was rolled back.
                if (store.get(field.key).bytes == null) {
                    set(initial);
                }
                return field.decode(store.get(field.key));
            }

            @Override
            public void set(T value) {
                field.write(field.key, value, false);
            }
        };
        state.get();
        return state;
    }

    public <T> StateList<T> list(String name, Type type) {
        return new StoredList<>(declare(name, Field.LIST, type));
    }

    public <V> StateMap<V> map(String name, Type type) {
        return new StoredMap<>(declare(name, Field.MAP, type));
    }

    private <T> Field<T> declare(String name, byte kind, Type type) {
        store.requireTurn();
        if (names.contains(name)) {
            throw new IllegalArgumentException("State " + name
                    + " is declared twice; declare it once, in the constructor, and keep it in a field");
        }
        Field<T> field = new Field<>(store, codec, name, kind, type);
        names.add(name);
        return field;
    }
}

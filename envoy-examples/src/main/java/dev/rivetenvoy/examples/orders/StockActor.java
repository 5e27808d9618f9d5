package dev.rivetenvoy.examples.orders;

import static java.util.Objects.requireNonNullElse;

import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.actors.State;
import dev.rivetenvoy.actors.StateMap;
import dev.rivetenvoy.spring.RivetActor;

@RivetActor
final class StockActor implements Stock {
    private final State<Integer> available;
    private final StateMap<Integer> reserved;

    StockActor(Context context) {
        available = context.state("available", Integer.class, 0);
        reserved = context.stateMap("reserved", Integer.class);
    }

    @Override
    public void add(int quantity) {
        available.update(count -> Math.addExact(count, quantity));
    }

    @Override
    public boolean reserve(String order, int quantity) {
        if (quantity > 0 && quantity <= available.get() && reserved.putIfAbsent(order, quantity) == null) {
            add(-quantity);
        }
        return reserved.containsKey(order);
    }

    @Override
    public void release(String order) {
        add(requireNonNullElse(reserved.remove(order), 0));
    }

    @Override
    public int available() {
        return available.get();
    }
}

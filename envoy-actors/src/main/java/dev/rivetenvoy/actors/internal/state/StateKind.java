package dev.rivetenvoy.actors.internal.state;

import dev.rivetenvoy.actors.internal.store.Cell;

/** What a state is. Its tag is the first byte under its key. */
enum StateKind {
    VALUE(1, "a value"),
    LIST(2, "a list"),
    MAP(3, "a map");

    final byte tag;
    final String description;

    StateKind(int tag, String description) {
        this.tag = (byte) tag;
        this.description = description;
    }

    static StateKind of(Cell stored) {
        return values()[stored.bytes()[0] - 1];
    }
}

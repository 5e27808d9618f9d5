package dev.rivetenvoy.actors.internal.state;

/** Something that may leave the host only once the state behind it is durable. Exactly one method is called, on any thread. */
public interface Output {
    void release();

    /** The save failed, or its turn was rolled back. */
    default void drop() {}
}

package dev.rivetenvoy.actors;

import java.util.function.UnaryOperator;

/**
 * One durable, immutable value. Use it in a turn.
 *
 * @param <T> its type
 */
public interface State<T> {
    /** Returns the value. Collections in it are unmodifiable. */
    T get();

    /** Replaces the value. It is saved when the turn ends. */
    void set(T value);

    /**
     * Replaces the value with what the function makes of it, and returns that.
     *
     * @throws java.util.ConcurrentModificationException if the function gave up the turn, and another turn changed the value
     */
    default T update(UnaryOperator<T> change) {
        set(change.apply(get()));
        return get();
    }
}

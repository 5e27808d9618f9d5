package dev.rivetenvoy.actors;

import java.util.List;

/**
 * A durable list of immutable values, none of them null. Items are read as they are needed. Reading, replacing, adding
 * or removing one costs about the same at any length and in any place. Use it in a turn.
 *
 * @param <T> the type of its items
 */
public interface StateList<T> extends List<T> {}

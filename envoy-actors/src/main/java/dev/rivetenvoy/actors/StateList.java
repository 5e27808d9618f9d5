package dev.rivetenvoy.actors;

import java.util.List;

/**
 * A durable list of immutable values, none of them null. Items are read as they are needed. Reading or replacing one, and
 * adding or removing at either end, cost the same at any length; a change in the middle rewrites the shorter side. Use it
 * in a turn.
 *
 * @param <T> the type of its items
 */
public interface StateList<T> extends List<T> {}

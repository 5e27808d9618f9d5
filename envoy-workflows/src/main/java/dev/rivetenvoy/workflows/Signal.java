package dev.rivetenvoy.workflows;

/**
 * A kind of message that is addressed to one run. Keep it in a constant.
 *
 * @param name tells it from the run's other signals
 * @param type the type of its messages
 * @param <M> that type
 */
public record Signal<M>(String name, Class<M> type) {}

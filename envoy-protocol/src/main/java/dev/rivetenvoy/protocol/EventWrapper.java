package dev.rivetenvoy.protocol;

/** An event and its position. */
public record EventWrapper(Checkpoint checkpoint, Event event) {}

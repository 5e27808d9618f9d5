package dev.rivetenvoy.protocol;

/** A position in the commands or the events of one generation of an actor. */
public record Checkpoint(String actorId, long generation, long index) {}

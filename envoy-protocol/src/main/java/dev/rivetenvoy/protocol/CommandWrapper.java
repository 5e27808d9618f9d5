package dev.rivetenvoy.protocol;

/** A command and its position. */
public record CommandWrapper(Checkpoint checkpoint, Command command) {}

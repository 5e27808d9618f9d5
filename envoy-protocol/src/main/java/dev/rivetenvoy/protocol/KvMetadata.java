package dev.rivetenvoy.protocol;

/** What the engine records about a stored value. */
public record KvMetadata(byte[] version, long updateTs) {}

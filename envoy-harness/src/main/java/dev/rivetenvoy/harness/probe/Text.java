package dev.rivetenvoy.harness.probe;

/** The message of every queue that the probe host serves. */
public record Text(String text) {}

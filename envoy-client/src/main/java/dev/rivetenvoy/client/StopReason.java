package dev.rivetenvoy.client;

/** Why an actor stops. */
public enum StopReason {
    /** It sleeps or moves to another host, and keeps its data. */
    SLEEP,
    /** It is destroyed, with its data. */
    DESTROY
}

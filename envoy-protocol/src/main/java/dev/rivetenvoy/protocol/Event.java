package dev.rivetenvoy.protocol;

import org.jspecify.annotations.Nullable;

/** What a host reports about an actor. The schema's nested unions are flattened. */
public sealed interface Event {
    record SleepIntent() implements Event {}

    /** Asks for the actor to be destroyed. */
    record StopIntent() implements Event {}

    record Running() implements Event {}

    record Stopped(boolean ok, @Nullable String message) implements Event {}

    record SetAlarm(@Nullable Long alarmTs) implements Event {}
}

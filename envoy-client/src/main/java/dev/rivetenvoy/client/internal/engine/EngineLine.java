package dev.rivetenvoy.client.internal.engine;

import org.jspecify.annotations.Nullable;

/** The two lines of the engine, and each difference between them that makes the host choose between two behaviours. */
public enum EngineLine {
    ENGINE_2,
    ENGINE_3;

    /** Returns the line that opened a tunnel. Engine 3 always says which generation it is for, and engine 2 never does. */
    public static EngineLine ofTunnel(@Nullable Long generation) {
        return generation == null ? ENGINE_2 : ENGINE_3;
    }

    /** Returns whether a WebSocket can stay open while its actor sleeps. */
    public boolean hibernatesSockets() {
        return this == ENGINE_2;
    }

    /** Returns whether an admin can read an actor's KV through the engine's API. */
    public boolean letsAdminsReadKv() {
        return this == ENGINE_2;
    }

    /** Returns whether the engine closes a host's WebSockets when the host's session ends. */
    public boolean closesSocketsWithSession() {
        return this == ENGINE_3;
    }

    /** Returns whether a tunnel's id can come again, so that an early abort may belong to another request. */
    public boolean reusesTunnelIds() {
        return this == ENGINE_2;
    }

    /** Returns whether an actor that is destroyed and created again can get its old id. */
    public boolean reusesActorIds() {
        return this == ENGINE_3;
    }

    /** Returns whether only the code {@code guard.actor_stopped_while_waiting} makes the engine route a request again. */
    public boolean reroutesOnlyStoppedWhileWaiting() {
        return this == ENGINE_2;
    }

    /** Returns whether a Stopped event can overtake recent tunnel messages; see {@link EngineLimits#STOPPED_OVERTAKES}. */
    public boolean stoppedOvertakesTunnels() {
        return this == ENGINE_2;
    }

    /** Returns whether the engine closes a client's WebSocket over a message that needs more than one frame. */
    public boolean needsSingleFrameMessages() {
        return this == ENGINE_3;
    }
}

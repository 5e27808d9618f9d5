package dev.rivetenvoy.client.internal.engine;

import java.time.Duration;

/**
 * The sizes and times that the engines impose. Where the lines differ, the stricter one's value is used for both. The KV
 * limits that users must know are constants of {@code Kv}, and those that the engine announces are in {@link
 * EngineProfile}.
 */
public final class EngineLimits {
    /** Engine 3 drops the link over a frame of 16 MiB, and every actor's calls fail with it. */
    public static final int MAX_FRAME_BYTES = 15 << 20;

    /** Both lines drop the link over a message of 32 MiB. */
    public static final int MAX_MESSAGE_BYTES = 31 << 20;

    /** The largest body that leaves room for its headers within {@link #MAX_MESSAGE_BYTES}. */
    public static final int MAX_BODY_BYTES = 30 << 20;

    /** How many storage calls of one actor may be unanswered. It is half of what engine 3 queues. */
    public static final int STORAGE_CALLS_IN_FLIGHT = 64;

    /** The most keys in one KV get or delete. */
    public static final int MAX_KV_KEYS_PER_REQUEST = 128;

    /** The most rows to ask for in one KV scan. Engine 2 takes seconds over a few thousand. */
    public static final int MAX_KV_ROWS_PER_SCAN = 512;

    /** The most pages in a direct commit, and in one segment of a staged one. */
    public static final int MAX_PAGES_PER_REQUEST = 320;

    /** Engine 3 closes an SQLite connection that is idle for 30 s, so its settings are trusted for much less than that. */
    public static final long SQL_SETTINGS_LAST_MS = 5000;

    /** How many messages can be written to one WebSocket at once. It is half of what the engine queues. */
    public static final int MAX_SOCKET_BURST = 64;

    /**
     * Engine 3 discards an alarm that falls due while it believes that the actor runs, and it believes that for up to 15 s
     * after a host has died silently. So the engine's alarm is kept at least this far ahead of a running actor.
     */
    public static final long ALARM_NOTICE_MS = 16_000;

    /** The engine closes a link 15 s after the last pong that it read, so a ping this long after a write proves it was read. */
    public static final Duration WRITE_SETTLES = Duration.ofSeconds(60);

    /** Engine 3 can deliver a request this long after the actor's stop command, and does not repeat one that is refused. */
    public static final Duration LATE_REQUESTS = Duration.ofMillis(50);

    /** On engine 2, a Stopped event overtakes the tunnel messages that were written less than this long before it. */
    public static final Duration STOPPED_OVERTAKES = Duration.ofMillis(250);

    /** The engine still places actors on a host for this long after the host has said that it is stopping. */
    public static final Duration LATE_STARTS = Duration.ofMillis(100);

    /** How long a draining host's actors get to fall asleep; see {@link EngineProfile#mustSleepBeforeStopping}. */
    public static final Duration SLEEP_BEFORE_STOPPING = Duration.ofMillis(1500);

    /**
     * How long a closing host waits for its last events to be acknowledged. Engine 3 can drop events that a close follows
     * at once, which leaves their actors unreachable until the host counts as lost. Engine 2 seldom acknowledges.
     */
    public static final Duration LAST_ACKS = Duration.ofMillis(500);

    private EngineLimits() {}
}

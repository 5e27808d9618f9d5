package dev.rivetenvoy.client.status;

/** Where a client stands with the engine. */
public enum Status {
    /** Not yet accepted, and no attempt has failed. */
    CONNECTING,
    /** Serving. */
    CONNECTED,
    /** The socket is open, but the engine's pings are late. */
    SUSPECT,
    /** The last session or attempt failed, and another will follow. */
    RETRYING,
    /** Shutting down, and finishing admitted work. */
    DRAINING,
    /** Stopped, as asked. */
    STOPPED,
    /** Stopped by a final refusal or a bug. */
    FAILED
}

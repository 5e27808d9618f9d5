package dev.rivetenvoy.client.status;

/**
 * An answer for health probes.
 *
 * @param ready whether the host can take work now
 * @param alive false once the client has stopped for good
 * @param status the status behind both
 */
public record Health(boolean ready, boolean alive, Status status) {
    /** Returns the health that a status means. */
    public static Health of(Status status) {
        return new Health(status == Status.CONNECTED, status != Status.STOPPED && status != Status.FAILED, status);
    }
}

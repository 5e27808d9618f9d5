package dev.rivetenvoy.client.internal.turn;

import java.util.concurrent.CompletionException;
/** Reads failures out of futures. */
public final class Futures {
    private Futures() {}

    /** Returns the failure without the wrapper that a dependent stage adds. */
    public static Throwable cause(Throwable failure) {
        return failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
    }
}

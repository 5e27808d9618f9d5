package dev.rivetenvoy.client.internal.observe;

import dev.rivetenvoy.client.storage.StorageException.Outcome;
import org.jspecify.annotations.Nullable;

/** Hears how each storage call ended. */
public interface StorageObserver {
    /** A null outcome is a success. */
    void ended(String operation, @Nullable Outcome outcome, long nanos);
}

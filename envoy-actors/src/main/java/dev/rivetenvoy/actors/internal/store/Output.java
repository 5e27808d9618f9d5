package dev.rivetenvoy.actors.internal.store;

import java.util.concurrent.CompletableFuture;

/** Something that may leave the host only once the data behind it is durable. Exactly one method is called, on any thread. */
public interface Output {
    void release();

    /** The save failed, or its turn was rolled back. */
    default void drop() {}

    /** Returns an output that completes the future with true when it is released, and with false when it is dropped. */
    static Output signalling(CompletableFuture<Boolean> released) {
        return new Output() {
            @Override
            public void release() {
                released.complete(true);
            }

            @Override
            public void drop() {
                released.complete(false);
            }
        };
    }
}

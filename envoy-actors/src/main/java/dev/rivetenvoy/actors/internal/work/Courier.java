package dev.rivetenvoy.actors.internal.work;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Calls another actor, creating or waking it. It never blocks, and the future's stages must not either. */
public interface Courier {
    CompletableFuture<@Nullable Object> call(Receiver receiver, String action, List<?> argumentTrees);
}

package dev.rivetenvoy.actors.internal.queue;

import dev.rivetenvoy.actors.internal.wire.CallAnswer;
import org.jspecify.annotations.Nullable;

/** Turns the end of a message into what its sender is told. Neither method throws. */
public interface OutcomeWriter {
    CallAnswer replied(@Nullable Object tree);

    CallAnswer failed(RuntimeException failure);
}

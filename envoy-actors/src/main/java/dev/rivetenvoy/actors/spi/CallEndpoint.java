package dev.rivetenvoy.actors.spi;

import java.util.concurrent.CompletionStage;

/** The callbacks of a typed actor, as an actor on the same host calls them. A wrapper of callbacks passes this on. */
public interface CallEndpoint {
    /** Serves an encoded call, in a turn. The stage gives the encoded answer once that may leave. */
    CompletionStage<byte[]> serveCall(byte[] request);
}

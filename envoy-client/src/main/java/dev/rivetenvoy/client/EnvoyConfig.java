package dev.rivetenvoy.client;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;

/** A client's settings. */
public interface EnvoyConfig {
    String namespace();

    List<ActorType> actors();

    Optional<Executor> executor();

    Optional<io.micrometer.core.instrument.MeterRegistry> meterRegistry();

    io.micrometer.observation.ObservationRegistry observationRegistry();

    Optional<JsonCodec> jsonCodec();

    Duration storageTimeout();

    Duration startTimeout();

    Duration stopTimeout();

    Duration drainTimeout();

    Duration sendTimeout();

    int maxRequestsPerActor();

    int maxRequests();

    int maxSockets();

    int maxThreads();

    int maxBodyBytes();

    long maxBufferedBytes();

    int socketBurst();
}

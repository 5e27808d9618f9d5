package dev.rivetenvoy.spring;

import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * The {@code rivet.*} properties. One that is not set keeps the library's default.
 *
 * @param endpoint Address of the engine. Without it, and with envoy-devkit on the class path, a local engine is started.
 * @param namespace Name of the namespace.
 * @param token Token for the engine.
 * @param peerSecret Secret with which hosts prove that a call comes from one of their actors.
 * @param inspectorToken Token that lets an operator read and change every typed actor, with envoy-inspector.
 * @param pool Pool that this host joins, and in which callers create actors.
 * @param version Version of this host. New actors go to the highest in the pool.
 * @param createPool Whether a missing pool is created.
 * @param trustedCertificates PEM file with the certificates to trust in place of the JVM's.
 * @param connectWait How long the application's start waits for the engine, before it goes on and keeps trying.
 * @param storageTimeout Deadline of a KV or SQL call.
 * @param startTimeout Deadline of an actor's start.
 * @param stopTimeout Deadline of an actor's stop.
 * @param drainTimeout Deadline of the drain when the application stops.
 * @param actionTimeout Deadline of a typed actor's action.
 * @param sleepAfterIdle How long a typed actor with nothing to do stays awake.
 * @param maxIncomingSize Largest call that a typed actor takes.
 * @param maxRequestsPerActor Most open requests of one actor.
 * @param maxRequests Most open requests of the host.
 * @param maxSockets Most WebSockets of the host.
 * @param maxThreads Most threads in actor code.
 * @param maxBufferedSize Most that is buffered from and for clients.
 * @param sqlFolder Folder into which large sorts and commits of envoy-sqlite spill.
 * @param sqlCacheSize Most heap that envoy-sqlite fills with cached pages.
 * @param localEngine The engine for development.
 */
@ConfigurationProperties("rivet")
public record RivetProperties(
        @Nullable String endpoint,
        @Nullable String namespace,
        @Nullable String token,
        @Nullable String peerSecret,
        @Nullable String inspectorToken,
        @Nullable String pool,
        @Nullable Long version,
        @DefaultValue("true") boolean createPool,
        @Nullable Path trustedCertificates,
        @DefaultValue("15s") Duration connectWait,
        @Nullable Duration storageTimeout,
        @Nullable Duration startTimeout,
        @Nullable Duration stopTimeout,
        @Nullable Duration drainTimeout,
        @Nullable Duration actionTimeout,
        @Nullable Duration sleepAfterIdle,
        @Nullable DataSize maxIncomingSize,
        @Nullable Integer maxRequestsPerActor,
        @Nullable Integer maxRequests,
        @Nullable Integer maxSockets,
        @Nullable Integer maxThreads,
        @Nullable DataSize maxBufferedSize,
        @Nullable Path sqlFolder,
        @Nullable DataSize sqlCacheSize,
        @DefaultValue Local localEngine) {
    /**
     * The engine for development.
     *
     * @param port Port of the local engine, or 0 for a free one.
     * @param keepData Whether the local engine keeps its data, in the folder .rivet.
     */
    public record Local(
            @DefaultValue("6420") int port,
            @DefaultValue("true") boolean keepData) {}

    @Override
    public String toString() {
        return "RivetProperties[pool " + pool + "]";
    }
}

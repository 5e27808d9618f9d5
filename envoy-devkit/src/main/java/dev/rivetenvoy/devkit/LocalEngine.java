package dev.rivetenvoy.devkit;

import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.devkit.internal.Management;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.locks.ReentrantLock;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * A real Rivet engine in a child process, on loopback, with telemetry off. It runs on Linux and macOS, and ends with
 * this JVM, even one that is killed.
 *
 * <pre>{@code
 * try (LocalEngine engine = LocalEngine.start()) {
 *     // Point a host or a caller at engine.endpoint(), with engine.token().
 * }
 * }</pre>
 *
 * <p>The program is the one that {@code RIVET_ENGINE_BINARY} names, or else a cached copy. The first use of a version
 * fetches its makers' package with {@code npm pack}, so your registry, proxy and credentials apply, and checks it
 * against a pinned checksum. Every method works from any thread.
 */
public final class LocalEngine implements AutoCloseable {
    /** The engine that runs unless another is asked for. */
    public static final String DEFAULT_VERSION = "3.1.1";

    /** The supported engine of the 2.x line, which has hibernating WebSockets. */
    public static final String VERSION_2 = "2.3.19";

    private final EngineLaunch launch;
    private final ReentrantLock lock = new ReentrantLock();
    private volatile EngineProcess process;
    private boolean closed;

    private LocalEngine(EngineLaunch launch) {
        this.launch = launch;
        try {
            process = EngineProcess.start(launch);
        } catch (RuntimeException e) {
            deleteTemporaryData(launch);
            throw e;
        }
    }

    /**
     * Starts an engine for a test, and waits until it is usable. It has a free port, a random token, and data that is
     * deleted when it ends.
     *
     * @throws LocalEngineException if it cannot be fetched or does not start
     */
    public static LocalEngine start() {
        return builder().start();
    }

    /** Returns a builder with the settings of {@link #start()}. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * Returns a builder with the port and token that Rivet's clients assume on loopback, 6420 and {@code default}. The
     * data is kept in {@code .rivet/engine-VERSION} under the working folder.
     */
    public static Builder development() {
        Builder builder = builder().port(6420).token("default");
        builder.keepData = true;
        return builder;
    }

    /** Returns the address for hosts and callers, such as {@code http://127.0.0.1:6420}. */
    public String endpoint() {
        return launch.endpoint();
    }

    /** Returns the port of {@link #endpoint()}. */
    public int port() {
        return launch.port();
    }

    /** Returns the admin token. */
    public String token() {
        return launch.token();
    }

    /** Returns the namespace that every engine starts with. */
    public String namespace() {
        return EngineLaunch.NAMESPACE;
    }

    /** Returns settings for a host or a caller of this engine. They read no variables. */
    public EnvoyConfig.Builder config() {
        return EnvoyConfig.builder().endpoint(endpoint()).namespace(namespace()).token(token());
    }

    /** Creates a namespace, in which no actor of any other can be found. Its name is a lower-case DNS label. */
    public void createNamespace(String name) {
        Management.createNamespace(config().build(), name, version().startsWith("2."));
    }

    /** Returns the version that was asked for. */
    public String version() {
        return launch.version();
    }

    /** Returns the file that holds the output of the engine's current process. */
    public Path logFile() {
        return launch.logFile();
    }

    /** Returns the id of the engine's current process. */
    public long pid() {
        return process.pid();
    }

    /** Kills the engine, as a crash would, then starts it on the same port and data and waits until it is usable. */
    public void restart() {
        lock.lock();
        try {
            if (closed) {
                throw new IllegalStateException("The local engine is closed");
            }
            process.kill();
            process = EngineProcess.start(launch);
        } finally {
            lock.unlock();
        }
    }

    /** Stops the engine, by force after 12 seconds, and deletes its data if that was temporary. */
    @Override
    public void close() {
        lock.lock();
        try {
            if (!closed) {
                closed = true;
                if (launch.temporary()) {
                    process.kill();
                } else {
                    process.stop();
                }
                deleteTemporaryData(launch);
            }
        } finally {
            lock.unlock();
        }
    }

    @Override
    public String toString() {
        return "Rivet engine " + version() + " at " + endpoint();
    }

    private static void deleteTemporaryData(EngineLaunch launch) {
        if (launch.temporary()) {
            FileUtils.deleteQuietly(launch.data().toFile());
        }
    }

    /** The settings of a local engine. A wrong value throws {@link IllegalArgumentException} where it is set. */
    public static final class Builder {
        private static final Pattern VERSION = Pattern.compile("\\d+\\.\\d+\\.\\d+(-[0-9A-Za-z.-]+)?");

        private final Map<String, String> environment = new HashMap<>();
        private String version = DEFAULT_VERSION;
        private @Nullable String integrity;
        private @Nullable String token;
        private @Nullable Path dataFolder;
        private boolean keepData;
        private int port;

        private Builder() {}

        /**
         * Chooses the engine. Versions other than {@value LocalEngine#DEFAULT_VERSION} and {@value
         * LocalEngine#VERSION_2} need an {@link #integrity}. With {@code RIVET_ENGINE_BINARY}, name that program's
         * version here: the 2.x line is started differently.
         */
        public Builder version(String version) {
            String bare = version.strip().replaceFirst("^[vV]", "");
            if (!VERSION.matcher(bare).matches()) {
                throw new IllegalArgumentException(
                        "version must look like " + DEFAULT_VERSION + ", not '" + version + "'");
            }
            this.version = bare;
            return this;
        }

        /** Sets the checksum of a package that has no pinned one, as {@code npm view PACKAGE dist.integrity} prints it. */
        public Builder integrity(String integrity) {
            this.integrity = integrity.strip();
            return this;
        }

        /** Sets the port, or 0 for a free one. The engine also takes this port plus 1 and plus 10. */
        public Builder port(int port) {
            if (port < 0 || port > Ports.MAX) {
                throw new IllegalArgumentException("port must be from 0 to " + Ports.MAX + ", not " + port);
            }
            this.port = port;
            return this;
        }

        /** Sets the admin token. */
        public Builder token(String token) {
            if (!token.strip().matches("\\p{Graph}+")) {
                throw new IllegalArgumentException("token must be printable ASCII, not empty and without spaces");
            }
            this.token = token.strip();
            return this;
        }

        /** Keeps the actors' data in a folder, which is created if needed and never deleted. One engine uses it at a time. */
        public Builder dataFolder(Path folder) {
            dataFolder = folder;
            return this;
        }

        /** Sets one of the engine's own variables, such as {@code RIVET__PEGBOARD__NODE_LOST_THRESHOLD}. */
        public Builder environment(String name, String value) {
            environment.put(name, value);
            return this;
        }

        /**
         * Starts the engine and waits until it is usable.
         *
         * @throws LocalEngineException if it cannot be fetched or does not start
         */
        public LocalEngine start() {
            Path binary = EngineBinaries.forThisMachine().locate(version, integrity);
            Path kept = dataFolder == null && keepData ? Path.of(".rivet", "engine-" + version) : dataFolder;
            Path data;
            try {
                data = kept == null ? Files.createTempDirectory("rivet-engine-") : Files.createDirectories(kept);
            } catch (IOException e) {
                throw new LocalEngineException("Cannot create the engine's data folder", e);
            }
            return new LocalEngine(new EngineLaunch(
                    binary,
                    version,
                    port == 0 ? Ports.free() : port,
                    token == null ? UUID.randomUUID().toString() : token,
                    data.toAbsolutePath(),
                    kept == null,
                    Map.copyOf(environment)));
        }
    }
}

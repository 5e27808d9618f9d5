package dev.rivetenvoy.harness.support;

import dev.rivetenvoy.devkit.LocalEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A host in a JVM of its own, on the tests' class path, which a test can terminate or kill. */
public final class ChildHost implements AutoCloseable {
    private final Process process;
    private final Path log;

    private ChildHost(Process process, Path log) {
        this.process = process;
        this.log = log;
    }

    /** Runs a main class that reads the {@code RIVET_*} variables. {@link Gateway#awaitHosts} tells when it has joined. */
    public static ChildHost start(Class<?> main, LocalEngine engine, String pool, String... jvmOptions)
            throws IOException {
        return start(main, environment(engine, pool), jvmOptions);
    }

    public static ChildHost start(Class<?> main, Map<String, String> environment, String... jvmOptions)
            throws IOException {
        Path log = Files.createTempFile(
                Files.createDirectories(Path.of("target", "hosts")), main.getSimpleName() + "-", ".log");
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"));
        builder.command().addAll(List.of(jvmOptions));
        builder.command().add(main.getName());
        builder.environment().putAll(environment);
        return new ChildHost(
                builder.redirectErrorStream(true).redirectOutput(log.toFile()).start(), log);
    }

    /** Returns the variables that join a host to a pool, in a map that may be changed. */
    public static Map<String, String> environment(LocalEngine engine, String pool) {
        return new HashMap<>(Map.of(
                "RIVET_ENDPOINT",
                engine.endpoint(),
                "RIVET_TOKEN",
                engine.token(),
                "RIVET_NAMESPACE",
                engine.namespace(),
                "RIVET_POOL",
                pool));
    }

    public long pid() {
        return process.pid();
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    public String log() throws IOException {
        return Files.readString(log);
    }

    /** Sends SIGTERM, and returns the exit status. */
    public int terminate() {
        process.destroy();
        return awaitExit();
    }

    /** Sends SIGKILL, and waits for the end. */
    public void kill() {
        process.destroyForcibly();
        awaitExit();
    }

    public int awaitExit() {
        return process.onExit()
                .orTimeout(Gateway.TIMEOUT.toSeconds(), TimeUnit.SECONDS)
                .join()
                .exitValue();
    }

    @Override
    public void close() {
        kill();
    }
}

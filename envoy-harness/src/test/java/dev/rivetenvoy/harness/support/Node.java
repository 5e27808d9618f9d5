package dev.rivetenvoy.harness.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rivetenvoy.devkit.LocalEngine;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;

/** Runs scripts against the official JavaScript packages, which are installed on first use. */
public final class Node {
    public static final Path FOLDER = Path.of("target", "node").toAbsolutePath();

    private Node() {}

    /** Runs a command in the folder of the packages, and returns its exit status and its output. */
    public static Map.Entry<Integer, String> run(String... command) throws IOException, InterruptedException {
        install();
        return finish(new ProcessBuilder(command));
    }

    /** Checks a TypeScript file in the folder of the packages, strictly. */
    public static Map.Entry<Integer, String> typeCheck(String file) throws IOException, InterruptedException {
        return run(
                "npx",
                "tsc",
                "--noEmit",
                "--strict",
                "--target",
                "es2022",
                "--module",
                "preserve",
                "--types",
                "",
                file);
    }

    /** Starts the official SDK's host. */
    public static Process peer(LocalEngine engine, String pool) throws IOException, InterruptedException {
        install();
        ProcessBuilder host = new ProcessBuilder("node", "host.mjs")
                .directory(FOLDER.toFile())
                .redirectErrorStream(true)
                .redirectOutput(FOLDER.resolve(pool + ".log").toFile());
        host.environment().putAll(ChildHost.environment(engine, pool));
        host.environment().putAll(Map.of("NODE_ENV", "production", "RIVET__TELEMETRY__ENABLED", "false"));
        Process started = host.start();
        Runtime.getRuntime().addShutdownHook(new Thread(started::destroyForcibly));
        new Gateway(engine).awaitHosts(pool, 1);
        return started;
    }

    private static synchronized void install() throws IOException, InterruptedException {
        Files.createDirectories(FOLDER);
        // Several test JVMs share the folder. One that finds it ready must leave it alone, as another may be using it.
        try (FileChannel lock = FileChannel.open(FOLDER.resolve("lock"), CREATE, WRITE)) {
            lock.lock();
            Path installed = FOLDER.resolve("installed");
            for (String file : List.of(
                    "package.json",
                    "peer/host.mjs",
                    "peer/account.mjs",
                    "peer/flows.mjs",
                    "peer/probe.mjs",
                    "peer/room.mjs")) {
                Path source = Path.of("acceptance", file);
                Path copy = FOLDER.resolve(source.getFileName());
                if (!Files.exists(copy) || Files.mismatch(source, copy) >= 0) {
                    Files.deleteIfExists(installed);
                    Files.copy(source, copy, StandardCopyOption.REPLACE_EXISTING);
                }
            }
            if (!Files.exists(installed)) {
                Map.Entry<Integer, String> npm = finish(new ProcessBuilder(
                        "npm",
                        "install",
                        "--prefer-offline",
                        "--no-audit",
                        "--no-fund",
                        "--no-save",
                        "--no-package-lock",
                        "typescript@7.1.2"));
                assertThat(npm.getKey()).as(npm.getValue()).isZero();
                Files.createFile(installed);
            }
        }
    }

    private static Map.Entry<Integer, String> finish(ProcessBuilder command) throws IOException, InterruptedException {
        Process process =
                command.directory(FOLDER.toFile()).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return Map.entry(process.waitFor(), output);
    }
}

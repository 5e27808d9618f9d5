package dev.rivetenvoy.harness.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rivetenvoy.devkit.LocalEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;

/** Runs scripts against the official JavaScript packages, which are installed on first use. */
public final class Node {
    public static final Path FOLDER = Path.of("target", "node").toAbsolutePath();

    private static boolean installed;

    private Node() {}

    /** Runs a command in the folder of the packages, and returns its exit status and its output. */
    public static Map.Entry<Integer, String> run(String... command) throws IOException, InterruptedException {
        install();
        return finish(new ProcessBuilder(command));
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
        if (!installed) {
            Files.createDirectories(FOLDER);
            for (String file : List.of("package.json", "peer/host.mjs", "peer/probe.mjs", "peer/room.mjs")) {
                Files.copy(
                        Path.of("acceptance", file),
                        FOLDER.resolve(Path.of(file).getFileName()),
                        StandardCopyOption.REPLACE_EXISTING);
            }
            Map.Entry<Integer, String> npm = finish(new ProcessBuilder(
                    "npm",
                    "install",
                    "--prefer-offline",
                    "--no-audit",
                    "--no-fund",
                    "--no-package-lock",
                    "typescript@7.1.2"));
            assertThat(npm.getKey()).as(npm.getValue()).isZero();
            installed = true;
        }
    }

    private static Map.Entry<Integer, String> finish(ProcessBuilder command) throws IOException, InterruptedException {
        Process process =
                command.directory(FOLDER.toFile()).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return Map.entry(process.waitFor(), output);
    }
}

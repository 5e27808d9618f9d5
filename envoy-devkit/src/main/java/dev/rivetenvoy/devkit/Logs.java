package dev.rivetenvoy.devkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A child process's output, for an error message. */
final class Logs {
    private static final int TAIL_CHARS = 4_000;

    private Logs() {}

    static String tail(Path file) throws IOException {
        String text = new String(Files.readAllBytes(file), UTF_8).strip();
        return " Its output ends:\n" + text.substring(Math.max(0, text.length() - TAIL_CHARS));
    }
}

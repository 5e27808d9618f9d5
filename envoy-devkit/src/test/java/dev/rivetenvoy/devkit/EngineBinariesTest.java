package dev.rivetenvoy.devkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EngineBinariesTest {
    @TempDir
    Path folder;

    private final List<String> progress = new CopyOnWriteArrayList<>();
    private String integrity;
    private Path npm;

    @BeforeEach
    void packageAndStandInForNpm() throws Exception {
        Path tarball = folder.resolve("engine.tgz");
        try (var tar = new TarArchiveOutputStream(new GZIPOutputStream(Files.newOutputStream(tarball)))) {
            for (String name : List.of("package/package.json", "package/rivet-engine")) {
                TarArchiveEntry entry = new TarArchiveEntry(name);
                entry.setSize(name.length());
                tar.putArchiveEntry(entry);
                tar.write(name.getBytes(UTF_8));
                tar.closeArchiveEntry();
            }
        }
        integrity = "sha512-"
                + Base64.getEncoder()
                        .encodeToString(MessageDigest.getInstance("SHA-512").digest(Files.readAllBytes(tarball)));
        npm = script("npm", "cp '" + tarball + "' \"$5\"");
    }

    @Test
    void downloadsOnceAndSaysSo() {
        Path binary = binaries(npm).locate("9.0.0", integrity);
        assertThat(binary).isExecutable().hasContent("package/rivet-engine");
        assertThat(binaries(folder.resolve("absent")).locate("9.0.0", null)).isEqualTo(binary);
        assertThat(progress)
                .singleElement()
                .asString()
                .contains("Downloading", "linux-x64-musl@9.0.0", binary.toString());
    }

    @Test
    void downloadsAtTheSameTimeLeaveOneWholeProgram() {
        ExecutorService threads = Executors.newCachedThreadPool();
        List<CompletableFuture<Path>> results = Stream.generate(
                        () -> CompletableFuture.supplyAsync(() -> binaries(npm).locate("9.0.0", integrity), threads))
                .limit(6)
                .toList();
        results.forEach(result -> assertThat(result.join()).hasContent("package/rivet-engine"));
        threads.shutdown();
        assertThat(results.get(0).join().getParent().toFile().list()).containsExactly("rivet-engine");
    }

    @Test
    void discardsAPackageWithTheWrongChecksum() {
        assertThatThrownBy(() -> binaries(npm).locate("3.1.1", null)).hasMessageContaining("checksum is " + integrity);
        assertThat(folder.resolve("cache/rivet-engine/3.1.1")).isEmptyDirectory();
    }

    @Test
    void saysWhatToDoWhenItCannotFetch() throws IOException {
        assertThatThrownBy(() -> binaries(folder.resolve("absent")).locate("3.1.1", null))
                .hasMessageContainingAll("Install Node.js", "RIVET_ENGINE_BINARY");
        Path failing = script("failing", "echo 'npm error 403' >&2; exit 1");
        assertThatThrownBy(() -> binaries(failing).locate("3.1.1", null)).hasMessageContaining("npm error 403");
        assertThatThrownBy(() -> binaries(npm).locate("9.0.0", null)).hasMessageContaining("dist.integrity");
        assertThatThrownBy(() ->
                        new EngineBinaries(cache(), "Windows 11 amd64", "npm", progress::add).locate("3.1.1", null))
                .hasMessageContaining("WSL");
    }

    @Test
    void prefersTheProgramThatTheUserNames() {
        assertThat(named(" " + npm + " ").locate("3.1.1", null)).isEqualTo(npm);
        assertThatThrownBy(() -> named(folder.toString()).locate("3.1.1", null))
                .hasMessageContaining("not an executable file");
    }

    private EngineBinaries named(String program) {
        return new EngineBinaries(Map.of("RIVET_ENGINE_BINARY", program), "Linux amd64", npm.toString(), progress::add);
    }

    private EngineBinaries binaries(Path command) {
        return new EngineBinaries(cache(), "Linux amd64", command.toString(), progress::add);
    }

    private Map<String, String> cache() {
        return Map.of("XDG_CACHE_HOME", folder.resolve("cache").toString());
    }

    private Path script(String name, String body) throws IOException {
        return Files.setPosixFilePermissions(
                Files.writeString(folder.resolve(name), "#!/bin/sh\n" + body + "\n"),
                PosixFilePermissions.fromString("rwx------"));
    }
}

package dev.rivetenvoy.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks the codec against {@code @rivetkit/engine-envoy-protocol}, field by field. Needs Node. */
class OfficialCodecTest {
    private static final Path FOLDER = Path.of("target", "test-classes", "official");

    @BeforeAll
    static void install() throws Exception {
        run(
                "",
                "npm",
                "install",
                "--prefer-offline",
                "--ignore-scripts",
                "--no-audit",
                "--no-fund",
                "--no-package-lock");
    }

    @ParameterizedTest
    @ValueSource(classes = {ToRivet.class, ToEnvoy.class})
    void readsWhatWeWriteAndWritesWhatWeRead(Class<?> direction) throws Exception {
        Messages random = new Messages(8);
        List<?> messages =
                Stream.generate(() -> random.next(direction)).limit(3_000).toList();
        String input = messages.stream()
                .map(message -> direction.getSimpleName() + " " + HexFormat.of().formatHex(Messages.encode(message)))
                .collect(Collectors.joining("\n"));

        List<String> answers = run(input, "node", "describe.mjs");

        assertThat(answers).hasSameSizeAs(messages);
        for (int i = 0; i < messages.size(); i++) {
            String[] answer = answers.get(i).split(" ", 2);
            assertThat(answer[1]).isEqualTo(SchemaView.of(messages.get(i)));
            Object decoded =
                    Messages.decode(direction, ByteBuffer.wrap(HexFormat.of().parseHex(answer[0])));
            assertThat(SchemaView.of(decoded)).isEqualTo(answer[1]);
        }
    }

    private static List<String> run(String input, String... command) throws Exception {
        Path in = Files.writeString(FOLDER.resolve("in.txt"), input);
        Path out = FOLDER.resolve("out.txt");
        Path errors = FOLDER.resolve("errors.txt");
        int status = new ProcessBuilder(command)
                .directory(FOLDER.toFile())
                .redirectInput(in.toFile())
                .redirectOutput(out.toFile())
                .redirectError(errors.toFile())
                .start()
                .waitFor();
        assertThat(status).as("%s: %s", command[0], Files.readString(errors)).isZero();
        return Files.readAllLines(out);
    }
}

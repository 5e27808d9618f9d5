package dev.rivetenvoy.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles every Java block of the README and the docs, and follows their links. A block is types, or else statements. */
class DocsTest {
    private static final Path ROOT = Path.of("..");
    private static final Pattern BLOCK = Pattern.compile("```java\n(.*?)```", Pattern.DOTALL);
    private static final Pattern HEADER = Pattern.compile("(?m)^(import|package) .*;$");
    private static final Pattern TYPE = Pattern.compile("(?m)^(public |final )*(class|interface|record) ");
    private static final Set<String> TYPED_PAGES =
            Set.of("typed_actors", "turns", "durable_work", "queues", "clients", "from_typescript");
    private static final String IMPORTS = Stream.of(
                    "java.io",
                    "java.nio.file",
                    "java.time",
                    "java.util",
                    "java.util.concurrent",
                    "javax.sql",
                    "dev.rivetenvoy.actors",
                    "dev.rivetenvoy.actors.client",
                    "dev.rivetenvoy.actors.typescript",
                    "dev.rivetenvoy.client",
                    "dev.rivetenvoy.client.http",
                    "dev.rivetenvoy.client.sql",
                    "dev.rivetenvoy.client.status",
                    "dev.rivetenvoy.client.storage",
                    "dev.rivetenvoy.devkit",
                    "dev.rivetenvoy.devkit.junit",
                    "org.junit.jupiter.api",
                    "static org.junit.jupiter.api.Assertions",
                    "docs.typed_actors")
            .map(name -> "import " + name + ".*;")
            .collect(joining("\n"));

    private static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.walk(ROOT.resolve("docs"))) {
            return Stream.concat(
                            Stream.of(ROOT.resolve("README.md")),
                            docs.filter(path -> path.toString().endsWith(".md")))
                    .toList();
        }
    }

    private static String source(String name, List<String> blocks) {
        StringBuilder imports = new StringBuilder(IMPORTS);
        StringBuilder members = new StringBuilder();
        for (String block : blocks) {
            HEADER.matcher(block)
                    .results()
                    .filter(line -> line.group(1).equals("import"))
                    .forEach(line -> imports.append(line.group()));
            String code = HEADER.matcher(block).replaceAll("");
            members.append(
                    TYPE.matcher(code).find()
                            ? code
                            : "default void block" + members.length() + "() throws Exception {\n" + code + "}\n");
        }
        return "package docs;\n" + imports + "\npublic interface " + name
                + " {\nEnvoyConfig config = null; EnvoyClient envoy = null; ActorClient actors = null; "
                + (TYPED_PAGES.contains(name) ? "Context" : "ActorContext") + " context = null;\n" + members + "}\n";
    }

    @Test
    void theCodeCompiles(@TempDir Path folder) throws IOException {
        List<String> arguments = new ArrayList<>(
                List.of("-proc:none", "-d", folder.toString(), "-cp", System.getProperty("java.class.path")));
        for (Path page : pages()) {
            String name = page.getFileName().toString().replace(".md", "").replace('-', '_');
            List<String> blocks = BLOCK.matcher(Files.readString(page))
                    .results()
                    .map(block -> block.group(1))
                    .toList();
            if (!blocks.isEmpty()) {
                arguments.add(Files.writeString(folder.resolve(name + ".java"), source(name, blocks))
                        .toString());
            }
        }
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler().run(null, errors, errors, arguments.toArray(String[]::new));
        assertThat(status).as(errors.toString(UTF_8)).isZero();
        assertThat(folder.resolve("docs/README$Main.class")).exists();
    }

    @Test
    void theLinksLeadSomewhere() throws IOException {
        for (Path page : pages()) {
            assertThat(Pattern.compile("]\\((?!http|#)([^)#]+)")
                            .matcher(Files.readString(page))
                            .results())
                    .allSatisfy(link -> assertThat(page.resolveSibling(link.group(1)))
                            .as("in %s", page)
                            .exists());
        }
    }
}

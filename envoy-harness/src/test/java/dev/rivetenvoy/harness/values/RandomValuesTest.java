package dev.rivetenvoy.harness.values;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.actors.client.ActorHandle;
import dev.rivetenvoy.actors.typescript.TypeScript;
import dev.rivetenvoy.devkit.junit.RivetTest;
import dev.rivetenvoy.devkit.junit.TestHost;
import dev.rivetenvoy.harness.support.Node;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compiles an actor whose actions have random nested types. Each value must come back equal from a Java call, from state
 * after a wake, and through the official client in every encoding. {@code -Dvalues.seed} tries other types.
 */
@RivetTest
class RandomValuesTest {
    private static final int TYPES = 60;

    private static final String JAVA = """
            import com.fasterxml.jackson.annotation.JsonTypeInfo;
            import com.fasterxml.jackson.core.type.TypeReference;
            import dev.rivetenvoy.actors.*;
            import java.math.*;
            import java.time.*;
            import java.util.*;
            import org.jspecify.annotations.Nullable;

            public interface Mixed {
                %s
                interface Events { %s }
                %s
                final class Actor implements Mixed {
                    Context context;
                    public Actor(Context context) { this.context = context; %s }
                    %s
                }
            }
            """;

    /** In these templates # is a case's number, TYPE its type and VALUE its value. */
    private static final String ACTIONS = "TYPE echo#(TYPE v); boolean is#(TYPE v); void save#(TYPE v); TYPE load#();";

    private static final String METHODS = """
            StateList<TYPE> state#;
            public static TYPE value#() { return VALUE; }
            public TYPE echo#(TYPE v) { context.broadcast(Events.class).seen#(v); return v; }
            public boolean is#(TYPE v) { return value#().equals(v); }
            public void save#(TYPE v) { state#.add(v); }
            public TYPE load#() { return state#.get(0); }
            """;

    private static final String SCRIPT = """
            import assert from "node:assert/strict";
            import { createClient } from "rivetkit/client";
            const [endpoint, token, namespace] = process.argv.slice(2);
            const cases = [%s];
            const big = (value) => value;
            for (const encoding of ["json", "cbor", "bare"]) {
              // In json the client gets a date as text, and can send a set only as an array.
              const date = (text) => (encoding === "json" ? text : new Date(text));
              const set = (items) => new Set(items);
              const handle = createClient({ endpoint, token, namespace, encoding }).mixed.get(["mixed"]);
              const connection = handle.connect();
              for (const [i, make] of cases.entries()) {
                const [sent, expected] = [make(date, encoding === "json" ? big : set, big), make(date, set, big)];
                const event = new Promise((resolve) => connection.once(`seen${i}`, resolve));
                try {
                  assert.equal(await connection[`is${i}`](sent), true);
                  assert.deepEqual(await connection[`load${i}`](), expected);
                  assert.deepEqual(await handle[`echo${i}`](sent), expected);
                  assert.deepEqual(await event, expected);
                } catch (failure) {
                  console.log(`case ${i} in ${encoding}: ${make}`);
                  throw failure;
                }
              }
            }
            console.log(`checked ${cases.length}`);
            process.exit(0);
            """;

    private static final String TYPED_CALLER = """
            import type { Mixed } from "./mixed";
            declare const mixed: Mixed;
            declare function date(text: string): Date;
            declare function set<T>(items: NoInfer<T>[]): Set<T>;
            declare function big(value: bigint): number;
            """;

    private record Case(RandomTypes.Type type, RandomTypes.Value value) {}

    private final long seed = Long.getLong("values.seed", 12);
    private final RandomTypes types = new RandomTypes(seed);
    private final List<Case> cases = Stream.generate(() -> types.type(4))
            .limit(TYPES)
            .map(type -> new Case(type, type.next()))
            .toList();

    @Test
    void everyValueComesBackEqualOnEveryPath(TestHost host, @TempDir Path folder) throws Exception {
        try (URLClassLoader loader = compile(folder)) {
            Class<?> actions = loader.loadClass("Mixed");
            checkInJava(host, actions, loader.loadClass("Mixed$Actor"));

            Node.run("true");
            Files.writeString(
                    Node.FOLDER.resolve("mixed.mjs"), SCRIPT.formatted(each("(date, set, big) => (SCRIPT),")));
            String endpoint = host.engine().endpoint().toString();
            Map.Entry<Integer, String> client = Node.run(
                    "node",
                    "mixed.mjs",
                    endpoint,
                    host.engine().token(),
                    host.config().namespace());
            assertThat(client.getValue()).as("seed %d", seed).endsWith("checked " + TYPES + "\n");

            Files.writeString(Node.FOLDER.resolve("mixed.d.ts"), TypeScript.declarations(List.of(actions)));
            Files.writeString(Node.FOLDER.resolve("mixed-caller.ts"), TYPED_CALLER + each("mixed.is#(SCRIPT);"));
            assertThat(Node.typeCheck("mixed-caller.ts")).as("seed %d", seed).isEqualTo(Map.entry(0, ""));
        }
    }

    private <T> void checkInJava(TestHost host, Class<T> actions, Class<?> actor) throws Exception {
        ActorHandle<T> handle = host.register(
                        actions,
                        context ->
                                actions.cast(actor.getConstructor(Context.class).newInstance(context)))
                .getOrCreate("mixed");
        for (int i = 0; i < TYPES; i++) {
            Object value = actor.getMethod("value" + i).invoke(null);
            assertThat(method(actions, "echo" + i).invoke(handle.proxy(), value))
                    .as("seed %d: %s", seed, cases.get(i).type().java())
                    .isEqualTo(value);
            method(actions, "save" + i).invoke(handle.proxy(), value);
        }
        host.sleep(handle.id());
        for (int i = 0; i < TYPES; i++) {
            assertThat(method(actions, "load" + i).invoke(handle.proxy()))
                    .as("seed %d, after a wake: %s", seed, cases.get(i).type().java())
                    .isEqualTo(actor.getMethod("value" + i).invoke(null));
        }
    }

    private URLClassLoader compile(Path folder) throws IOException {
        Path source = Files.writeString(
                folder.resolve("Mixed.java"),
                JAVA.formatted(
                        types.declarations,
                        each("void seen#(TYPE v);"),
                        each(ACTIONS),
                        each("state# = context.stateList(\"s#\", new TypeReference<TYPE>() {});"),
                        each(METHODS)));
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        errors,
                        errors,
                        "-proc:none",
                        "-cp",
                        System.getProperty("java.class.path"),
                        source.toString());
        assertThat(status).as("%s", errors).isZero();
        return new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader());
    }

    private String each(String template) {
        return IntStream.range(0, TYPES)
                .mapToObj(i -> template.replace("#", Integer.toString(i))
                        .replace("TYPE", cases.get(i).type().java())
                        .replace("VALUE", cases.get(i).value().java())
                        .replace("SCRIPT", cases.get(i).value().js()))
                .collect(joining("\n"));
    }

    private static Method method(Class<?> type, String name) {
        return Arrays.stream(type.getMethods())
                .filter(method -> method.getName().equals(name))
                .findFirst()
                .orElseThrow();
    }
}

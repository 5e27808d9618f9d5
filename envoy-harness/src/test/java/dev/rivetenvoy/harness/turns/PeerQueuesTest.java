package dev.rivetenvoy.harness.turns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rivetenvoy.actors.client.ActorClient;
import dev.rivetenvoy.actors.client.ActorHandle;
import dev.rivetenvoy.actors.typescript.TypeScript;
import dev.rivetenvoy.harness.probe.Inbox;
import dev.rivetenvoy.harness.probe.Text;
import dev.rivetenvoy.harness.support.Engines;
import dev.rivetenvoy.harness.support.Node;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Queues beside the official JavaScript packages. */
class PeerQueuesTest {
    @Test
    void theJavaCallerSendsToTheOfficialSdk() throws Exception {
        String pool = Engines.newPool();
        Process peer = Node.peer(Engines.v3(), pool);
        try (ActorClient actors =
                ActorClient.create(Engines.v3().config().pool(pool).build())) {
            ActorHandle<Inbox> inbox = actors.directory(Inbox.class).getOrCreate(pool);
            inbox.send(Inbox.NOTES, new Text("first"));
            assertThat(inbox.sendAndWait(Inbox.NOTES, new Text("second"), Duration.ofSeconds(30)))
                    .isEqualTo(new Inbox.Receipt(2, "second"));
            inbox.proxy().pause();
            assertThatThrownBy(() -> inbox.sendAndWait(Inbox.NOTES, new Text("third"), Duration.ofMillis(50)))
                    .hasFieldOrPropertyWithValue("code", "queue.wait_timed_out");
        } finally {
            peer.destroyForcibly();
        }
    }

    @Test
    void theDeclarationsCheckASend() throws Exception {
        Node.run("true");
        Files.writeString(Node.FOLDER.resolve("inbox.d.ts"), TypeScript.declarations(List.of(Inbox.class)));
        Files.writeString(Node.FOLDER.resolve("sender.ts"), """
                import type { Client } from "./inbox";
                declare const client: Client;
                const inbox = client.inbox.getOrCreate(["a"]);
                const nothing: void = await inbox.connect().send("notes", { text: "hi" });
                const answer = await inbox.send("notes", { text: "hi" }, { wait: true, timeout: 500 });
                if (answer.status === "completed") answer.response.seq.toFixed();
                // @ts-expect-error A wait may time out.
                answer.response.seq;
                // @ts-expect-error There is no such queue.
                await inbox.send("ntoes", { text: "hi" });
                // @ts-expect-error The body is wrong.
                await inbox.send("notes", { text: 1 });
                """);
        assertThat(Node.typeCheck("sender.ts")).isEqualTo(Map.entry(0, ""));
    }
}

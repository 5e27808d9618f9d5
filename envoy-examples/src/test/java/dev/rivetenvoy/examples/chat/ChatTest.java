package dev.rivetenvoy.examples.chat;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.rivetenvoy.actors.client.ActorDirectory;
import dev.rivetenvoy.devkit.junit.RivetTest;
import dev.rivetenvoy.devkit.junit.TestHost;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@RivetTest
class ChatTest {
    @Test
    void aRoomKeepsWhatWasSaidAndRefusesTheNameless(TestHost host) {
        ActorDirectory<ChatRoom> rooms = host.register(ChatRoom.class, ChatRoomActor::new);
        ChatRoom lobby =
                rooms.withParams(Map.of("name", "Zoë")).getOrCreate("lobby").proxy();
        lobby.say("hello");
        host.crash();
        assertThat(lobby.recent())
                .extracting(message -> message.from() + ": " + message.text())
                .containsExactly("Zoë: hello");
        assertThatThrownBy(rooms.get("lobby").proxy()::recent).hasMessage("A name must have 1 to 40 characters");
    }

    @Test
    void twoTabsChatThroughTheOfficialClient(TestHost host) throws Exception {
        Optional<Path> chromium = Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1))
                .flatMap(folder -> Stream.of("chromium", "chromium-browser", "google-chrome")
                        .map(name -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst();
        assumeTrue(chromium.isPresent(), "Chromium is not on the PATH");
        Path web = ChatSite.build(Path.of("chat-web"));
        try (ChatSite site = new ChatSite(
                host.config(), host.register(ChatRoom.class, ChatRoomActor::new).getOrCreate("lobby"), web, 0)) {
            Process browser = new ProcessBuilder(
                            "node",
                            "two-tabs.mjs",
                            site.url(),
                            chromium.get().toString(),
                            Path.of("target", "chat.png").toAbsolutePath().toString())
                    .directory(web.toFile())
                    .redirectErrorStream(true)
                    .start();
            assertThat(new String(browser.getInputStream().readAllBytes(), UTF_8))
                    .endsWith("two tabs agree\n");
        }
    }
}

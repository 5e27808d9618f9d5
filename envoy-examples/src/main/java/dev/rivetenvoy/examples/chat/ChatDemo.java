package dev.rivetenvoy.examples.chat;

import dev.rivetenvoy.actors.TypedActor;
import dev.rivetenvoy.actors.client.ActorClient;
import dev.rivetenvoy.client.EnvoyClient;
import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.devkit.LocalEngine;
import dev.rivetenvoy.inspector.Console;
import java.io.IOException;
import java.nio.file.Path;

/** Hosts the room on a local engine, and serves its page until it is stopped. */
public final class ChatDemo {
    private ChatDemo() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Path web = ChatSite.build(Path.of("envoy-examples", "chat-web"));
        int port = Integer.parseInt(System.getenv().getOrDefault("PORT", "8080").strip());
        try (LocalEngine engine =
                LocalEngine.builder().dataFolder(Path.of(".rivet", "chat")).start()) {
            EnvoyConfig.Builder config = engine.config().actor(TypedActor.of(ChatRoom.class, ChatRoomActor::new));
            try (Console console = Console.startFor(config);
                    EnvoyClient envoy = EnvoyClient.start(config.build());
                    ActorClient actors = ActorClient.create(config.build());
                    ChatSite site = new ChatSite(
                            config.build(), actors.directory(ChatRoom.class).getOrCreate("lobby"), web, port)) {
                envoy.drainOnJvmExit();
                envoy.started().join();
                System.out.println("Open " + site.url() + " in two tabs");
                System.out.println("Look into the room at " + console.url());
                envoy.stopped().join();
            }
        }
    }
}

package dev.rivetenvoy.examples.assistant;

import dev.rivetenvoy.actors.TypedActor;
import dev.rivetenvoy.actors.client.ActorClient;
import dev.rivetenvoy.actors.client.ActorConnection;
import dev.rivetenvoy.actors.client.ActorHandle;
import dev.rivetenvoy.client.ActorType;
import dev.rivetenvoy.client.EnvoyClient;
import dev.rivetenvoy.client.EnvoyConfig;
import dev.rivetenvoy.devkit.LocalEngine;
import dev.rivetenvoy.inspector.Console;
import java.io.IOException;

/** Hosts an assistant on a local engine, and takes it through one task. */
public final class AssistantDemo {
    private AssistantDemo() {}

    public static void main(String[] args) throws IOException {
        ShakyAgency agency = new ShakyAgency();
        ActorType type = TypedActor.of(Assistant.class, context -> new AssistantActor(context, Model.STAND_IN, agency));
        try (LocalEngine engine = LocalEngine.start()) {
            run(engine.config().actor(type), agency);
        }
    }

    private static void run(EnvoyConfig.Builder config, ShakyAgency agency) throws IOException {
        try (Console console = Console.startFor(config);
                EnvoyClient envoy = EnvoyClient.start(config.build());
                ActorClient actors = ActorClient.create(config.build())) {
            envoy.started().join();
            ActorHandle<Assistant> ann = actors.directory(Assistant.class).getOrCreate("ann");
            try (ActorConnection<Assistant> connection = ann.connect(Assistant.Events.class, AssistantDemo::show)) {
                connection.proxy().ask("trip", "a weekend in Lisbon");
                connection.proxy().approve("trip", true);
                connection.proxy().answer("trip");
            }
            System.out.println("Charges: " + agency.charges());
            System.out.println("See the run's timeline at " + console.url() + ", and press Enter to stop");
            System.in.read();
        }
    }

    private static void show(Assistant.Update update) {
        System.out.print(update.kind() == Assistant.Kind.TOKEN ? update.text() : "\n[" + update.kind() + "] ");
    }
}

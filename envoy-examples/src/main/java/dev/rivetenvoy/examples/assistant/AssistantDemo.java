package dev.rivetenvoy.examples.assistant;

import dev.rivetenvoy.actors.TypedActor;
import dev.rivetenvoy.actors.client.ActorClient;
import dev.rivetenvoy.actors.client.ActorConnection;
import dev.rivetenvoy.actors.client.ActorHandle;
import dev.rivetenvoy.client.ActorType;
import dev.rivetenvoy.client.EnvoyClient;
import dev.rivetenvoy.devkit.LocalEngine;

/** Hosts an assistant on a local engine, and takes it through one task. */
public final class AssistantDemo {
    private AssistantDemo() {}

    public static void main(String[] args) {
        ShakyAgency agency = new ShakyAgency();
        ActorType type = TypedActor.of(Assistant.class, context -> new AssistantActor(context, Model.STAND_IN, agency));
        try (LocalEngine engine = LocalEngine.start();
                EnvoyClient envoy =
                        EnvoyClient.start(engine.config().actor(type).build());
                ActorClient actors = ActorClient.create(engine.config().build())) {
            envoy.started().join();
            ActorHandle<Assistant> ann = actors.directory(Assistant.class).getOrCreate("ann");
            try (ActorConnection<Assistant> connection = ann.connect(Assistant.Events.class, AssistantDemo::show)) {
                connection.proxy().ask("trip", "a weekend in Lisbon");
                connection.proxy().approve("trip", true);
                connection.proxy().answer("trip");
            }
            System.out.println("Charges: " + agency.charges());
        }
    }

    private static void show(Assistant.Update update) {
        System.out.print(update.kind() == Assistant.Kind.TOKEN ? update.text() : "\n[" + update.kind() + "] ");
    }
}

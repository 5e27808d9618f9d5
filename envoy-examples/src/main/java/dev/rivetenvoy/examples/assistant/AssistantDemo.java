package dev.rivetenvoy.examples.assistant;

import dev.rivetenvoy.client.EnvoyClient;
import dev.rivetenvoy.devkit.LocalEngine;

/** Hosts conversations on a local engine until it is stopped. */
public final class AssistantDemo {
    private AssistantDemo() {}

    public static void main(String[] args) {
        try (LocalEngine engine = LocalEngine.development().start();
                EnvoyClient envoy = EnvoyClient.start(
                        engine.config().actor(Conversation.type(Model.STAND_IN)).build())) {
            envoy.drainOnJvmExit();
            envoy.started().join();
            System.out.println(
                    "Try: curl -N -H 'x-rivet-token: default' -d 'Hello there' '" + engine.endpoint()
                            + "/gateway/conversation/request/?rvt-namespace=default&rvt-method=getOrCreate&rvt-pool=default&rvt-key=demo'");
            envoy.stopped().join();
        }
    }
}

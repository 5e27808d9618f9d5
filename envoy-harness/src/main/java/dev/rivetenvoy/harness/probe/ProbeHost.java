package dev.rivetenvoy.harness.probe;

import dev.rivetenvoy.actors.TypedActor;
import dev.rivetenvoy.client.ActorType;
import dev.rivetenvoy.client.EnvoyClient;
import dev.rivetenvoy.client.EnvoyConfig;
import java.time.Duration;

/** Hosts the probe actors, with the public API and default settings. */
public final class ProbeHost {
    private ProbeHost() {}

    public static void main(String[] args) {
        ActorType.SqlMode sql =
                "remote".equals(System.getenv("PROBE_SQL")) ? ActorType.SqlMode.REMOTE : ActorType.SqlMode.AUTO;
        EnvoyConfig config = EnvoyConfig.fromEnvironment()
                .actor(ActorType.of("probe", Probe::new).sql(sql))
                .actor(ActorType.of("probe-hibernating", Probe::new).sql(sql))
                .actor(TypedActor.of(Room.class, RoomActor::new))
                .actor(TypedActor.builder(Account.class, AccountActor::new)
                        .sql(sql)
                        .build())
                .actor(TypedActor.of(Inbox.class, InboxActor::new))
                .actor(TypedActor.builder(Job.class, JobActor::new)
                        .sleepAfterIdle(Duration.ofSeconds(1))
                        .build())
                .build();
        try (EnvoyClient envoy = EnvoyClient.start(config)) {
            envoy.drainOnJvmExit();
            envoy.stopped().join();
        }
    }
}

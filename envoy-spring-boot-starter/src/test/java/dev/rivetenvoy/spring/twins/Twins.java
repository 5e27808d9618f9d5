package dev.rivetenvoy.spring.twins;

import dev.rivetenvoy.client.ActorCallbacks;
import dev.rivetenvoy.spring.RivetActor;
import org.springframework.boot.autoconfigure.AutoConfigurationPackage;

@AutoConfigurationPackage
public class Twins {
    @RivetActor(name = "twin")
    static final class First implements ActorCallbacks {}

    @RivetActor(name = "twin")
    static final class Second implements ActorCallbacks {}
}

package dev.rivetenvoy.spring.shop;

import dev.rivetenvoy.actors.ActorHooks;
import dev.rivetenvoy.actors.Context;
import dev.rivetenvoy.actors.client.ActorDirectory;
import dev.rivetenvoy.spring.RivetActor;
import dev.rivetenvoy.workflows.Workflow;
import dev.rivetenvoy.workflows.Workflows;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.AutoConfigurationPackage;

@AutoConfigurationPackage
public class Shop {
    public record Greeting(String word) {}

    public record Front(ActorDirectory<Greeter> greeters) {}

    public interface Greeter {
        String greet(String name);

        String greetMyself();

        String greetDurably(String name);
    }

    @RivetActor
    static final class GreeterActor implements Greeter, ActorHooks {
        private final Context context;
        private final Greeting greeting;
        private final List<String> log;
        private final String mark;
        private final ActorDirectory<Greeter> greeters;
        private final Workflow<String, String> welcome;

        GreeterActor(
                Context context,
                Greeting greeting,
                CopyOnWriteArrayList<String> log,
                @Value("${mark:!}") String mark,
                ActorDirectory<Greeter> greeters,
                Workflows workflows) {
            this.welcome = workflows.define(
                    "welcome",
                    String.class,
                    String.class,
                    (flow, name) -> flow.step("greet", String.class, step -> greeting.word() + " " + name));
            this.greeters = greeters;
            this.context = context;
            this.greeting = greeting;
            this.log = log;
            this.mark = mark;
        }

        @Override
        public String greet(String name) {
            return greeting.word() + " " + name + " from " + context.key().get(0) + mark;
        }

        @Override
        public String greetMyself() {
            return greeters.byId(context.id()).proxy().greet("me");
        }

        @Override
        public String greetDurably(String name) {
            return welcome.start(name, name).await();
        }

        @Override
        public void onSleep() {
            log.add("slept");
        }
    }
}

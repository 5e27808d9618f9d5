package dev.rivetenvoy.examples.orders;

import dev.rivetenvoy.actors.client.ActorClient;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;
import org.springframework.boot.Banner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.context.ConfigurableApplicationContext;

/** Places two orders, pays for one, and lets the other expire. With no {@code rivet.endpoint} it gets a local engine. */
@SpringBootApplication
@EnableConfigurationProperties(OrdersApplication.Terms.class)
public class OrdersApplication {
    /** The shop's terms. */
    @ConfigurationProperties("shop")
    public record Terms(@DefaultValue("3s") Duration timeToPay) {}

    OrdersApplication() {}

    public static void main(String[] args) throws InterruptedException {
        run(System.out::println, args);
    }

    static void run(Consumer<String> out, String... args) throws InterruptedException {
        SpringApplication application = new SpringApplication(OrdersApplication.class);
        application.setBannerMode(Banner.Mode.OFF);
        application.setDefaultProperties(Map.of("rivet.local-engine.port", 0, "rivet.local-engine.keep-data", false));
        try (ConfigurableApplicationContext spring = application.run(args)) {
            ActorClient actors = spring.getBean(ActorClient.class);
            Stock teapots = actors.getOrCreate(Stock.class, "teapot");
            Order paid = actors.getOrCreate(Order.class, "1001");
            Order forgotten = actors.getOrCreate(Order.class, "1002");
            teapots.add(5);
            paid.place("teapot", 2);
            out.accept("1001: " + paid.pay());
            out.accept("1002: " + forgotten.place("teapot", 3));
            while (teapots.available() == 0) {
                Thread.sleep(200);
            }
            out.accept("1002: " + forgotten.stage() + ", teapots left: " + teapots.available());
        }
    }
}

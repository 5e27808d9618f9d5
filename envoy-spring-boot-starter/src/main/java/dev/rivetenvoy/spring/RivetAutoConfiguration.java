package dev.rivetenvoy.spring;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.rivetenvoy.actors.client.ActorClient;
import dev.rivetenvoy.actors.client.ActorDirectory;
import dev.rivetenvoy.client.ActorType;
import dev.rivetenvoy.client.EnvoyConfig;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.observation.ObservationRegistry;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.springframework.beans.factory.InjectionPoint;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableBeanFactory;
import org.springframework.beans.factory.config.DependencyDescriptor;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Scope;
import org.springframework.core.env.Environment;

/** Provides the settings, the host, the callers and the health indicator. */
@AutoConfiguration
@EnableConfigurationProperties(RivetProperties.class)
public class RivetAutoConfiguration {
    /** Called by Spring. */
    public RivetAutoConfiguration() {}

    @Bean
    DevelopmentEngine rivetDevelopmentEngine() {
        return new DevelopmentEngine();
    }

    @Bean
    @ConditionalOnMissingBean
    EnvoyConfig rivetConfig(
            RivetProperties properties,
            Environment environment,
            DevelopmentEngine engine,
            ObjectProvider<MeterRegistry> meters,
            ObjectProvider<ObservationRegistry> observations,
            ObjectProvider<RivetConfigCustomizer> customizers) {
        Settings.refuseUnknown(environment);
        EnvoyConfig.Builder config = Settings.of(properties, engine);
        meters.ifUnique(config::meterRegistry);
        observations.ifUnique(config::observationRegistry);
        customizers.orderedStream().forEach(customizer -> customizer.customize(config));
        engine.startConsole(config);
        return config.build();
    }

    @Bean
    RivetHost rivetHost(
            EnvoyConfig config,
            RivetProperties properties,
            ConfigurableApplicationContext context,
            ObjectProvider<ActorType> declared,
            ObjectProvider<RivetMapperCustomizer> mappers) {
        ActorFinder finder = new ActorFinder(context, properties, mapper(mappers));
        return new RivetHost(
                config,
                () -> Stream.concat(finder.find().stream(), declared.orderedStream())
                        .toList(),
                properties.connectWait(),
                context);
    }

    @Bean
    @ConditionalOnMissingBean
    ActorClient rivetActorClient(EnvoyConfig config, ObjectProvider<RivetMapperCustomizer> mappers) {
        return ActorClient.create(config, mapper(mappers));
    }

    @Bean
    @Scope(ConfigurableBeanFactory.SCOPE_PROTOTYPE)
    @SuppressWarnings("unchecked") // The type is the one that the injection point asks for.
    <T> ActorDirectory<T> rivetActorDirectory(ActorClient actors, InjectionPoint point) {
        Class<?> type = point instanceof DependencyDescriptor wanted
                ? wanted.getResolvableType().resolveGeneric(0)
                : null;
        return actors.directory((Class<T>) requireNonNull(type, "Ask for an ActorDirectory<YourInterface>"));
    }

    private static Consumer<JsonMapper.Builder> mapper(ObjectProvider<RivetMapperCustomizer> mappers) {
        List<RivetMapperCustomizer> all = mappers.orderedStream().toList();
        return builder -> all.forEach(customizer -> customizer.customize(builder));
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.springframework.boot.actuate.health.HealthIndicator")
    static class Boot3Health {
        @Bean
        org.springframework.boot.actuate.health.HealthIndicator rivetHealthIndicator(RivetHost host) {
            return () -> {
                Map.Entry<Boolean, Map<String, Object>> health = host.health();
                return org.springframework.boot.actuate.health.Health.status(health.getKey() ? "UP" : "DOWN")
                        .withDetails(health.getValue())
                        .build();
            };
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.springframework.boot.health.contributor.HealthIndicator")
    static class Boot4Health {
        @Bean
        org.springframework.boot.health.contributor.HealthIndicator rivetHealthContributor(RivetHost host) {
            return () -> {
                Map.Entry<Boolean, Map<String, Object>> health = host.health();
                return org.springframework.boot.health.contributor.Health.status(health.getKey() ? "UP" : "DOWN")
                        .withDetails(health.getValue())
                        .build();
            };
        }
    }
}

package dev.rivetenvoy.spring;

import static java.util.stream.Collectors.joining;

import dev.rivetenvoy.client.EnvoyConfig;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.UnboundConfigurationPropertiesException;
import org.springframework.boot.context.properties.bind.handler.NoUnboundElementsBindHandler;
import org.springframework.boot.context.properties.source.UnboundElementsSourceFilter;
import org.springframework.core.env.Environment;
import org.springframework.util.ClassUtils;
import org.springframework.util.StringUtils;

/** Turns the properties into the client's settings. */
final class Settings {
    private Settings() {}

    /** Not Boot's own strict binding, whose report would print the value of a misspelt token. */
    static void refuseUnknown(Environment environment) {
        try {
            Binder.get(environment)
                    .bind(
                            "rivet",
                            Bindable.of(RivetProperties.class),
                            new NoUnboundElementsBindHandler(BindHandler.DEFAULT, new UnboundElementsSourceFilter()));
        } catch (BindException failure) {
            if (!(failure.getCause() instanceof UnboundConfigurationPropertiesException unbound)) {
                throw failure;
            }
            throw new IllegalArgumentException(unbound.getUnboundProperties().stream()
                            .map(property -> property.getName().toString())
                            .collect(joining(", "))
                    + " is not a property; check its spelling. Under rivet there are: "
                    + Arrays.stream(RivetProperties.class.getRecordComponents())
                            .map(each ->
                                    each.getName().replaceAll("([A-Z])", "-$1").toLowerCase(Locale.ROOT))
                            .collect(joining(", ")));
        }
    }

    static EnvoyConfig.Builder of(RivetProperties properties, DevelopmentEngine engine) {
        EnvoyConfig.Builder config = EnvoyConfig.fromEnvironment().createPool(properties.createPool());
        set(properties.endpoint(), config::endpoint);
        set(properties.namespace(), config::namespace);
        set(properties.token(), config::token);
        set(properties.peerSecret(), config::peerSecret);
        set(properties.inspectorToken(), config::inspectorToken);
        set(properties.pool(), config::pool);
        set(properties.version(), config::version);
        set(properties.trustedCertificates(), config::trustedCertificates);
        set(properties.storageTimeout(), config::storageTimeout);
        set(properties.startTimeout(), config::startTimeout);
        set(properties.stopTimeout(), config::stopTimeout);
        set(properties.drainTimeout(), config::drainTimeout);
        set(properties.maxRequestsPerActor(), config::maxRequestsPerActor);
        set(properties.maxRequests(), config::maxRequests);
        set(properties.maxSockets(), config::maxSockets);
        set(properties.maxThreads(), config::maxThreads);
        set(properties.maxBufferedSize(), size -> config.maxBufferedBytes(size.toBytes()));
        set(properties.sqlFolder(), config::sqlFolder);
        set(properties.sqlCacheSize(), size -> config.sqlCacheBytes(size.toBytes()));
        boolean hasEndpoint = Stream.of(
                        properties.endpoint(), System.getenv("RIVET_ENGINE"), System.getenv("RIVET_ENDPOINT"))
                .anyMatch(StringUtils::hasText);
        if (!hasEndpoint
                && ClassUtils.isPresent("dev.rivetenvoy.devkit.LocalEngine", Settings.class.getClassLoader())) {
            engine.start(properties.localEngine(), config);
        }
        return config;
    }

    /** An empty placeholder is no setting. */
    static <T> void set(@Nullable T value, Consumer<T> setter) {
        if (value != null && !(value instanceof String text && text.isBlank())) {
            setter.accept(value);
        }
    }
}

package dev.rivetenvoy.spring;

import dev.rivetenvoy.client.EnvoyConfig;

/** A bean that changes the settings after the properties have been applied. */
@FunctionalInterface
public interface RivetConfigCustomizer {
    /**
     * Changes the settings.
     *
     * @param config the builder
     */
    void customize(EnvoyConfig.Builder config);
}

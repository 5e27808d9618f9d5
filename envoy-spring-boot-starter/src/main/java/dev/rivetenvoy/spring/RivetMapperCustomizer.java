package dev.rivetenvoy.spring;

import com.fasterxml.jackson.databind.json.JsonMapper;

/** A bean that configures Jackson for the typed actors and the callers. */
@FunctionalInterface
public interface RivetMapperCustomizer {
    /**
     * Configures a mapper.
     *
     * @param mapper its builder
     */
    void customize(JsonMapper.Builder mapper);
}

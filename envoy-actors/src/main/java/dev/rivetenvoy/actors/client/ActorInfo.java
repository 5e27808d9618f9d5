package dev.rivetenvoy.actors.client;

import java.time.Instant;
import java.util.List;

/**
 * An actor that exists, awake or asleep.
 *
 * @param id the engine's id for it
 * @param key the parts of its key
 * @param createdAt when it was created
 */
public record ActorInfo(String id, List<String> key, Instant createdAt) {}

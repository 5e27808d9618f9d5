package dev.rivetenvoy.actors;

import java.util.List;

/**
 * The actor that made a call, as its host vouches with the peer secret.
 *
 * @param name the name of its type
 * @param key the parts of its key
 * @param id the engine's id for it
 */
public record CallingActor(String name, List<String> key, String id) {}

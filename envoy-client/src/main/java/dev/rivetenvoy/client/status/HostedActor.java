package dev.rivetenvoy.client.status;

/**
 * An actor that runs on this host.
 *
 * @param id the engine's id for it
 * @param name the name of its type
 * @param generation a number that rises with each start
 * @param activeRequests HTTP requests admitted and not yet answered to the last byte
 * @param openSockets its WebSockets, without those in Java callers' pools
 */
public record HostedActor(String id, String name, long generation, int activeRequests, int openSockets) {}

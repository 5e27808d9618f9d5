package dev.rivetenvoy.harness.simulation;

import dev.rivetenvoy.client.EnvoyConfig;

/** Actors, the clients that call them, and the promises that must hold between the two. All calls come in events. */
interface Workload {
    /** Adds the actor types to a host's settings. */
    void host(EnvoyConfig.Builder settings);

    /** Makes one call, and does not wait for it. */
    void call();

    /** Once all is calm: asks every actor what it holds. */
    void beginAudit();

    /** Checks the answers, ends the clients, and returns how many writes were acknowledged. */
    int finishAudit();
}

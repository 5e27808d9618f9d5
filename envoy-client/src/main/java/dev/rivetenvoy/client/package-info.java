/** Hosts Rivet actors: start at {@link dev.rivetenvoy.client.EnvoyClient}. */
@NullMarked
package dev.rivetenvoy.client;

import org.jspecify.annotations.NullMarked;

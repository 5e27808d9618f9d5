/** Serves a typed actor through the callbacks of {@code envoy-client}. */
@NullMarked
package dev.rivetenvoy.actors.internal.host;

import org.jspecify.annotations.NullMarked;

/** A counter on {@code envoy-client} alone. */
@NullMarked
package dev.rivetenvoy.examples.counter;

import org.jspecify.annotations.NullMarked;

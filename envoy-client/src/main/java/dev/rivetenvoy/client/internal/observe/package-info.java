/** Traces, meters and log context. */
@NullMarked
package dev.rivetenvoy.client.internal.observe;

import org.jspecify.annotations.NullMarked;

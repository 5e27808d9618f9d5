/** Runs a host on a supplied {@link dev.rivetenvoy.client.spi.Platform}. */
@NullMarked
package dev.rivetenvoy.client.internal.platform;

import org.jspecify.annotations.NullMarked;

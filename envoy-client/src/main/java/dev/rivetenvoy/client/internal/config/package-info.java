/** Reads and checks settings. */
@NullMarked
package dev.rivetenvoy.client.internal.config;

import org.jspecify.annotations.NullMarked;

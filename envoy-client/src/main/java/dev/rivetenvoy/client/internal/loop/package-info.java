/** The single thread that owns a host's state. Not API. */
@NullMarked
package dev.rivetenvoy.client.internal.loop;

import org.jspecify.annotations.NullMarked;

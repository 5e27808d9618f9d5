/** The single thread that owns a client's state. Not API. */
@NullMarked
package dev.rivetenvoy.client.internal.loop;

import org.jspecify.annotations.NullMarked;

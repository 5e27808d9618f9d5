/** Keeps a session with the engine. Not API. */
@NullMarked
package dev.rivetenvoy.client.internal.link;

import org.jspecify.annotations.NullMarked;

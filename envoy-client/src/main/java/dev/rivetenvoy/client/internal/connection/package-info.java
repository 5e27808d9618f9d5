/** Keeps a session with the engine. Not API. */
@NullMarked
package dev.rivetenvoy.client.internal.connection;

import org.jspecify.annotations.NullMarked;

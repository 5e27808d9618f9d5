/** Writes an actor to a file, and makes an actor of such a file. */
@NullMarked
package dev.rivetenvoy.actors.internal.copy;

import org.jspecify.annotations.NullMarked;

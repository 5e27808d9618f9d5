/** Runs actor code off the loop, one turn at a time. Not API. */
@NullMarked
package dev.rivetenvoy.client.internal.turn;

import org.jspecify.annotations.NullMarked;

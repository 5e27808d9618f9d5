/** Imports what the official TypeScript SDK stored for an actor. */
@NullMarked
package dev.rivetenvoy.actors.internal.takeover;

import org.jspecify.annotations.NullMarked;

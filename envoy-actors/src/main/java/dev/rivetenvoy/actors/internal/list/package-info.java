/** A stored list of byte strings, on which state lists and outboxes are built. */
@NullMarked
package dev.rivetenvoy.actors.internal.list;

import org.jspecify.annotations.NullMarked;

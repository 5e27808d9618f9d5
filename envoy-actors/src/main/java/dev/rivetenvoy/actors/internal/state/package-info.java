/** Durable state and schedules, in the format that {@code docs/stored-format.md} describes. */
@NullMarked
package dev.rivetenvoy.actors.internal.state;

import org.jspecify.annotations.NullMarked;

/** Durable work: the index of what is due, retries, dead letters, schedules and messages. */
@NullMarked
package dev.rivetenvoy.actors.internal.work;

import org.jspecify.annotations.NullMarked;

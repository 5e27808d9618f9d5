/** Durable queues: what they store, and the replies to their senders. */
@NullMarked
package dev.rivetenvoy.actors.internal.queue;

import org.jspecify.annotations.NullMarked;

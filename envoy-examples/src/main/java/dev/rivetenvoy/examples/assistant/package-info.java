/** An assistant's conversation: tokens as server-sent events, and history in SQLite. */
@NullMarked
package dev.rivetenvoy.examples.assistant;

import org.jspecify.annotations.NullMarked;

/** An agent as a workflow: it streams tokens, waits days for an approval, and pays for its tool once. */
@NullMarked
package dev.rivetenvoy.examples.assistant;

import org.jspecify.annotations.NullMarked;

/** Durable workflows: plain blocking Java inside an actor, which goes on after a sleep, a deploy or a crash. */
@NullMarked
package dev.rivetenvoy.workflows;

import org.jspecify.annotations.NullMarked;

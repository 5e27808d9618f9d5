/** The workflows of one start of an actor: the public API's objects, and which runs are active. */
@NullMarked
package dev.rivetenvoy.workflows.internal.engine;

import org.jspecify.annotations.NullMarked;

/** Keeps JavaScript callers' types in step with the Java interfaces. */
@NullMarked
package dev.rivetenvoy.actors.typescript;

import org.jspecify.annotations.NullMarked;

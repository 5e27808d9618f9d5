/** The one path by which a typed actor's own code is run. */
@NullMarked
package dev.rivetenvoy.actors.internal.invoke;

import org.jspecify.annotations.NullMarked;

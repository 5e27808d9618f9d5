/** State values, lists and maps. */
@NullMarked
package dev.rivetenvoy.actors.internal.state;

import org.jspecify.annotations.NullMarked;

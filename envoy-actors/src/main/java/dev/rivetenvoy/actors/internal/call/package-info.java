/** The Java caller. */
@NullMarked
package dev.rivetenvoy.actors.internal.call;

import org.jspecify.annotations.NullMarked;

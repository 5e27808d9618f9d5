/** The Java caller. */
@NullMarked
package dev.rivetenvoy.actors.internal.caller;

import org.jspecify.annotations.NullMarked;

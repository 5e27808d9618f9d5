/** Calls actors from Java, whether Java or the official SDK hosts them. */
@NullMarked
package dev.rivetenvoy.actors.client;

import org.jspecify.annotations.NullMarked;

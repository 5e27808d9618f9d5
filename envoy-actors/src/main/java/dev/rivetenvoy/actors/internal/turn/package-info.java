/** The transaction of one turn. This is the only package that commits or rolls back. */
@NullMarked
package dev.rivetenvoy.actors.internal.turn;

import org.jspecify.annotations.NullMarked;

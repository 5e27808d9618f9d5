/** What an actor's interface promises: its methods, and the types that they carry. */
@NullMarked
package dev.rivetenvoy.actors.internal.contract;

import org.jspecify.annotations.NullMarked;

/** What a {@linkplain dev.rivetenvoy.actors.TypedActor#migration migration} uses to change an actor's stored state. */
@NullMarked
package dev.rivetenvoy.actors.migration;

import org.jspecify.annotations.NullMarked;

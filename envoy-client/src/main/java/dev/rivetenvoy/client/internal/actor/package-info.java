/** Actors by id and generation: their commands, events, alarms and stops. */
@NullMarked
package dev.rivetenvoy.client.internal.actor;

import org.jspecify.annotations.NullMarked;

/** The routes of a typed actor, and a session for each client. */
@NullMarked
package dev.rivetenvoy.actors.internal.gateway;

import org.jspecify.annotations.NullMarked;

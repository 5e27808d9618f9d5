/** Joins the parts of a typed actor, and presents them to envoy-client and to the actor's code. */
@NullMarked
package dev.rivetenvoy.actors.internal.host;

import org.jspecify.annotations.NullMarked;

/** The inspector's routes and socket, which run inside each typed actor. */
@NullMarked
package dev.rivetenvoy.inspector.internal.routes;

import org.jspecify.annotations.NullMarked;

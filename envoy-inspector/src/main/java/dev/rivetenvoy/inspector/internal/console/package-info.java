/** Serves the console's page, and passes its requests on to the engine. */
@NullMarked
package dev.rivetenvoy.inspector.internal.console;

import org.jspecify.annotations.NullMarked;

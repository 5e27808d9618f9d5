/** How the engine's two lines differ, and what limits they set. Not API. */
@NullMarked
package dev.rivetenvoy.client.internal.engine;

import org.jspecify.annotations.NullMarked;

/** The in-memory engine: a model of engine 3 that lives in a world. */
@NullMarked
package dev.rivetenvoy.devkit.internal.engine;

import org.jspecify.annotations.NullMarked;

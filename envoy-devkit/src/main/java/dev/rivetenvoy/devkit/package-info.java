/** A real Rivet engine on this machine, for development and tests. */
@NullMarked
package dev.rivetenvoy.devkit;

import org.jspecify.annotations.NullMarked;

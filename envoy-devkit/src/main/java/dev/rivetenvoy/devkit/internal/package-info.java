/** Plain calls of an engine. */
@NullMarked
package dev.rivetenvoy.devkit.internal;

import org.jspecify.annotations.NullMarked;

/** A clock that jumps, and threads that run one at a time. */
@NullMarked
package dev.rivetenvoy.devkit.internal.world;

import org.jspecify.annotations.NullMarked;

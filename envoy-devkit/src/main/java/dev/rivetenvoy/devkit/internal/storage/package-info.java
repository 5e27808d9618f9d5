/** An actor's data in the in-memory engine. */
@NullMarked
package dev.rivetenvoy.devkit.internal.storage;

import org.jspecify.annotations.NullMarked;

/** The HTTP and WebSocket types of the JDK, over the in-memory engine. */
@NullMarked
package dev.rivetenvoy.devkit.internal.jdk;

import org.jspecify.annotations.NullMarked;

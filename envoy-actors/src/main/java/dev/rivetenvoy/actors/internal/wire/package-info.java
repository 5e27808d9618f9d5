/** The official client's messages, in its three encodings. */
@NullMarked
package dev.rivetenvoy.actors.internal.wire;

import org.jspecify.annotations.NullMarked;

/** Values as JavaScript has them. A tree of them holds null, {@code Undefined}, {@code Boolean}, {@code Long}, {@code Double}, {@code BigInteger}, {@code String}, {@code byte[]}, {@code Instant}, {@code List}, {@code Set} and {@code Map}. */
@NullMarked
package dev.rivetenvoy.actors.internal.value;

import org.jspecify.annotations.NullMarked;

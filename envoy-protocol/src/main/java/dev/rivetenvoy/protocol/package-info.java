/** Messages of envoy protocol v8, and their codec. A u16 is an int, a u32 a long, and a u64 a long read as unsigned. */
@NullMarked
package dev.rivetenvoy.protocol;

import org.jspecify.annotations.NullMarked;

/** How Java's values are stored in SQLite. Applications do not use it, and it may change in any release. */
@NullMarked
package dev.rivetenvoy.client.spi.value;

import org.jspecify.annotations.NullMarked;

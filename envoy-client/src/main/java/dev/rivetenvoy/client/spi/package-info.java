/** What the library's other modules need of the host. Applications do not use it, and it may change in any release. */
@NullMarked
package dev.rivetenvoy.client.spi;

import org.jspecify.annotations.NullMarked;

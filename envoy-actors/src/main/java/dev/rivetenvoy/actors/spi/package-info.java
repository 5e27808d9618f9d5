/** What the test kit plugs into. Applications do not use it, and it may change in any release. */
@NullMarked
package dev.rivetenvoy.actors.spi;

import org.jspecify.annotations.NullMarked;

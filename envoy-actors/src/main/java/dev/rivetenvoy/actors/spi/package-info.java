/** What the test kit, workflows and the inspector plug into. Applications do not use it, and it may change in any release. */
@NullMarked
package dev.rivetenvoy.actors.spi;

import org.jspecify.annotations.NullMarked;

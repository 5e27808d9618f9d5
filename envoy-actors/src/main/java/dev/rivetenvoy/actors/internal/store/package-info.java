/** Keys, the bounded cache and saves. It knows only KV, SQL and a clock. */
@NullMarked
package dev.rivetenvoy.actors.internal.store;

import org.jspecify.annotations.NullMarked;

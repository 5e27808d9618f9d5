/** HTTP requests and WebSockets, as the engine relays them. */
@NullMarked
package dev.rivetenvoy.client.internal.tunnel;

import org.jspecify.annotations.NullMarked;

/** A chat over plain WebSockets, on {@code envoy-client} alone. */
@NullMarked
package dev.rivetenvoy.examples.sockets;

import org.jspecify.annotations.NullMarked;

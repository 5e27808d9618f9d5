/** The socket to the engine. No other package knows Netty. */
@NullMarked
package dev.rivetenvoy.client.internal.netty;

import org.jspecify.annotations.NullMarked;

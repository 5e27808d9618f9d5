/** HTTP requests and WebSockets that reach an actor. */
@NullMarked
package dev.rivetenvoy.client.http;

import org.jspecify.annotations.NullMarked;

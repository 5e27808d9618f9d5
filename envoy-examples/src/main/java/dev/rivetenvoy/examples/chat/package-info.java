/** A chat room: a typed actor, and a web page that uses the official JavaScript client. */
@NullMarked
package dev.rivetenvoy.examples.chat;

import org.jspecify.annotations.NullMarked;

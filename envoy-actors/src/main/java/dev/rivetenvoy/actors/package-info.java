/** Typed actors: a Java interface and a class, which JavaScript and Java clients can call. */
@NullMarked
package dev.rivetenvoy.actors;

import org.jspecify.annotations.NullMarked;

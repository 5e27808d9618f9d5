/** SQLite inside the JVM. Adding this module turns it on; its API is {@code ActorContext.sql()}. */
@NullMarked
package dev.rivetenvoy.sqlite;

import org.jspecify.annotations.NullMarked;

/** JDBC over an actor's {@code Sql}, so that it has the same rules and the same durability. */
@NullMarked
package dev.rivetenvoy.sqlite.internal.jdbc;

import org.jspecify.annotations.NullMarked;

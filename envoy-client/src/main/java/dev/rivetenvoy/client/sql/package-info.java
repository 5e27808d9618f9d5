/** An actor's SQLite database. */
@NullMarked
package dev.rivetenvoy.client.sql;

import org.jspecify.annotations.NullMarked;

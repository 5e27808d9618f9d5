/** The SQL API over either of its backends, and the remote one. Not API. */
@NullMarked
package dev.rivetenvoy.client.internal.sql;

import org.jspecify.annotations.NullMarked;

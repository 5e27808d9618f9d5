/** An actor's database as a private file, kept in step with the engine's pages. */
@NullMarked
package dev.rivetenvoy.sqlite.internal;

import org.jspecify.annotations.NullMarked;

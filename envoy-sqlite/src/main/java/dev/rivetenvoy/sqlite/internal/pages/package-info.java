/** Where a database's pages are: on the engine, in the host's cache, or on their way to the engine. */
@NullMarked
package dev.rivetenvoy.sqlite.internal.pages;

import org.jspecify.annotations.NullMarked;

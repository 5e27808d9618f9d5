/** Everything that touches native memory: SQLite's C API, and a file system for it that is written in Java. */
@NullMarked
package dev.rivetenvoy.sqlite.internal.vfs;

import org.jspecify.annotations.NullMarked;

/** An actor's key-value store, and the failures that all storage shares. */
@NullMarked
package dev.rivetenvoy.client.storage;

import org.jspecify.annotations.NullMarked;

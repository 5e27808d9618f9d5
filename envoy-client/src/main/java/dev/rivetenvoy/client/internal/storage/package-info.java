/** Carries storage calls to the engine. Not API. */
@NullMarked
package dev.rivetenvoy.client.internal.storage;

import org.jspecify.annotations.NullMarked;

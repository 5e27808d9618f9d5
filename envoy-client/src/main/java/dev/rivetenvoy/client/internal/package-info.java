/** Puts a host together. Not API. */
@NullMarked
package dev.rivetenvoy.client.internal;

import org.jspecify.annotations.NullMarked;

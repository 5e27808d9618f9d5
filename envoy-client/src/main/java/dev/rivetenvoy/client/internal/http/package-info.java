/** Reads request heads and prepares response heads. Not API. */
@NullMarked
package dev.rivetenvoy.client.internal.http;

import org.jspecify.annotations.NullMarked;

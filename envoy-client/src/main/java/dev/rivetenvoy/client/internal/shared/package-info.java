/** What all of one host's actors and tunnels share. Not API. */
@NullMarked
package dev.rivetenvoy.client.internal.shared;

import org.jspecify.annotations.NullMarked;

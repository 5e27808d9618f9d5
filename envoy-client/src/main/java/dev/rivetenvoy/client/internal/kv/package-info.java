/** The KV API, over the protocol's requests. Not API. */
@NullMarked
package dev.rivetenvoy.client.internal.kv;

import org.jspecify.annotations.NullMarked;

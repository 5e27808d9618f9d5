/** What operators can see of a running host. */
@NullMarked
package dev.rivetenvoy.client.status;

import org.jspecify.annotations.NullMarked;

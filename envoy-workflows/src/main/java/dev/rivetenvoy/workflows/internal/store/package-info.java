/** What runs keep in the actor's storage. The encodings are a stored format: see docs/stored-format.md. */
@NullMarked
package dev.rivetenvoy.workflows.internal.store;

import org.jspecify.annotations.NullMarked;

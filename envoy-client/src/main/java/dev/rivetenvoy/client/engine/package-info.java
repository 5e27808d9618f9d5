/** Opens clients of the engine's HTTP API for the library's other modules. Applications do not need it. */
@NullMarked
package dev.rivetenvoy.client.engine;

import org.jspecify.annotations.NullMarked;

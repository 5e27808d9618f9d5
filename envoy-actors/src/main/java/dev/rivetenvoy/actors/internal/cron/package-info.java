/** Cron expressions: what they mean, and when they are next due. */
@NullMarked
package dev.rivetenvoy.actors.internal.cron;

import org.jspecify.annotations.NullMarked;

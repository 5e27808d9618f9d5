/** An order with a timeout and a call to another actor, on Spring Boot. */
@NullMarked
package dev.rivetenvoy.examples.orders;

import org.jspecify.annotations.NullMarked;

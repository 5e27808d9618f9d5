/** Hosts and calls actors in a Spring Boot application. */
@NullMarked
package dev.rivetenvoy.spring;

import org.jspecify.annotations.NullMarked;

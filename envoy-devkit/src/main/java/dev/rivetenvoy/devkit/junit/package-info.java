/** A JUnit 5 and 6 extension that hosts actors on a real engine or an in-memory one. */
@NullMarked
package dev.rivetenvoy.devkit.junit;

import org.jspecify.annotations.NullMarked;

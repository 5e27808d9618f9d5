package dev.rivetenvoy.devkit.junit;

import dev.rivetenvoy.devkit.LocalEngine;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Gives each test of the class a {@link TestHost}, as a parameter of the test or of its {@code BeforeEach} and {@code
 * AfterEach} methods. One real engine serves the whole run, and each test has a namespace and a pool of its own, so tests may run
 * in parallel. A test fails if it leaves a request, a socket or a thread behind.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
@ExtendWith(RivetExtension.class)
public @interface RivetTest {
    /** As {@link #engine}, gives each test an engine in memory and a clock that {@link TestHost#advance} moves. */
    String IN_MEMORY = "in-memory";

    /**
     * Returns the real engine's version, or {@link #IN_MEMORY}.
     *
     * @return the version
     */
    String engine() default LocalEngine.DEFAULT_VERSION;
}

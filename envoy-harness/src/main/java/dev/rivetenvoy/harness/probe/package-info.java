/** The host that the black-box suites and the benchmark drive. */
@NullMarked
package dev.rivetenvoy.harness.probe;

import org.jspecify.annotations.NullMarked;

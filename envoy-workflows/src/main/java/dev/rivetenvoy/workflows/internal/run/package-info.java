/** Runs a workflow's code against its history, on threads that exist only while the run has something to do. */
@NullMarked
package dev.rivetenvoy.workflows.internal.run;

import org.jspecify.annotations.NullMarked;

/** The console, a page for looking into actors. The inspector itself needs only this module on the class path, and a token. */
@NullMarked
package dev.rivetenvoy.inspector;

import org.jspecify.annotations.NullMarked;

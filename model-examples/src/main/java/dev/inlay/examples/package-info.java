/** Programs that use Inlay as an application would. */
@NullMarked
package dev.inlay.examples;

import org.jspecify.annotations.NullMarked;

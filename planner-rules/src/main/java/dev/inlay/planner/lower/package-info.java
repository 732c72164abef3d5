/**
 * Makes the engine's plan for one execution out of relational operators and the values bound to it.
 */
@NullMarked
package dev.inlay.planner.lower;

import org.jspecify.annotations.NullMarked;

/** Turns the subqueries of expressions into joins. */
@NullMarked
package dev.inlay.planner.subquery;

import org.jspecify.annotations.NullMarked;

/** Places the conditions of joins, orders them by estimated rows, and trims their columns. */
@NullMarked
package dev.inlay.planner.join;

import org.jspecify.annotations.NullMarked;

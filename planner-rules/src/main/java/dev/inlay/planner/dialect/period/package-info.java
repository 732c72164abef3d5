/** The FOR clause, which becomes an ordinary condition on a table's date keys at each execution. */
@NullMarked
package dev.inlay.planner.dialect.period;

import org.jspecify.annotations.NullMarked;

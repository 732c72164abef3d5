/**
 * Tables, types and relational operators as Calcite sees them. Nothing here knows Inlay's dialect.
 */
@NullMarked
package dev.inlay.planner.rel;

import org.jspecify.annotations.NullMarked;

/**
 * Operators that Calcite carries through a plan but cannot see into. The engine gives them their
 * types and their meaning.
 */
@NullMarked
package dev.inlay.planner.dialect.operator;

import org.jspecify.annotations.NullMarked;

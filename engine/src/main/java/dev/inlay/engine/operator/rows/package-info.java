/**
 * Operators that give more rows than one input has: unions, recursion, generators and the copies
 * for grouping sets.
 */
@NullMarked
package dev.inlay.engine.operator.rows;

import org.jspecify.annotations.NullMarked;

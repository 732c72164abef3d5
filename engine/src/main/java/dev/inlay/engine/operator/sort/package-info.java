/**
 * ORDER BY, with and without a limit. Rows are ordered by longs that stand for their keys, a column
 * or seven bytes of text at a time.
 */
@NullMarked
package dev.inlay.engine.operator.sort;

import org.jspecify.annotations.NullMarked;

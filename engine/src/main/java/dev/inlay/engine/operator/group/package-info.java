/**
 * GROUP BY and DISTINCT. Each thread aggregates what it reads on its own, and the partial results
 * are then merged by partition, in parallel.
 */
@NullMarked
package dev.inlay.engine.operator.group;

import org.jspecify.annotations.NullMarked;

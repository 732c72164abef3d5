/**
 * Numbers the distinct keys of batches densely. Each key column becomes one long, its word, and
 * rows of words are then looked up whatever their types were.
 */
@NullMarked
package dev.inlay.engine.operator.hash;

import org.jspecify.annotations.NullMarked;

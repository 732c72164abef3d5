/**
 * What a scalar function is made of: a type rule, a kernel over vectors, and an inverse for
 * pruning.
 */
@NullMarked
package dev.inlay.engine.function.kernel;

import org.jspecify.annotations.NullMarked;

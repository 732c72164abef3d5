/** Computes window functions over sorted rows, holding a few whole partitions at a time. */
@NullMarked
package dev.inlay.engine.operator.window;

import org.jspecify.annotations.NullMarked;

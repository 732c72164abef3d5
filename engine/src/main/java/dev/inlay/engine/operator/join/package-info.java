/** Joins by indexing the keys of the right input, and streaming the left input past the index. */
@NullMarked
package dev.inlay.engine.operator.join;

import org.jspecify.annotations.NullMarked;

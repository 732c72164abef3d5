/** Columns of values. A vector never changes once it is built, so vectors share arrays freely. */
@NullMarked
package dev.inlay.engine.vector;

import org.jspecify.annotations.NullMarked;

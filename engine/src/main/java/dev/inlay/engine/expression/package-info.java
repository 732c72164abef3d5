/** Typed scalar expressions over the columns of a batch, and their evaluation. */
@NullMarked
package dev.inlay.engine.expression;

import org.jspecify.annotations.NullMarked;

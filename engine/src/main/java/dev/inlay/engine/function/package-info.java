/** The scalar functions and operators, in families. */
@NullMarked
package dev.inlay.engine.function;

import org.jspecify.annotations.NullMarked;

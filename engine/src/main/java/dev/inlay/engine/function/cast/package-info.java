/** Conversions between types. */
@NullMarked
package dev.inlay.engine.function.cast;

import org.jspecify.annotations.NullMarked;

/**
 * What a window computes: its functions and frames. The work is done in {@code operator.window}.
 */
@NullMarked
package dev.inlay.engine.window;

import org.jspecify.annotations.NullMarked;

/** Turns a plan into running operators, and describes it. */
@NullMarked
package dev.inlay.engine.operator;

import org.jspecify.annotations.NullMarked;

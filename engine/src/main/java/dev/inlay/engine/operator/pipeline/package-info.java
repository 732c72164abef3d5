/**
 * Runs splits on threads. Every operator's output is a {@code Splits}: one that works batch by
 * batch wraps its input's, and one that must see all rows first collects them and offers new ones.
 */
@NullMarked
package dev.inlay.engine.operator.pipeline;

import org.jspecify.annotations.NullMarked;

/**
 * Turns SQL into an engine plan: the dialect translates it, the rules push work into scans, and
 * lowering binds the values.
 */
@NullMarked
package dev.inlay.planner;

import org.jspecify.annotations.NullMarked;

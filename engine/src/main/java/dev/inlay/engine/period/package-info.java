/** The periods that follow FOR, and the conditions that they make of date keys. */
@NullMarked
package dev.inlay.engine.period;

import org.jspecify.annotations.NullMarked;

/** The aggregate functions: their names, their types, and their state for many groups at once. */
@NullMarked
package dev.inlay.engine.aggregate;

import org.jspecify.annotations.NullMarked;

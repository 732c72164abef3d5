/** Accounts for the memory that running statements hold. */
@NullMarked
package dev.inlay.engine.memory;

import org.jspecify.annotations.NullMarked;

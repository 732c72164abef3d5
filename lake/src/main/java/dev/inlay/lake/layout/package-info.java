/** Finds tables in folders, and decides which files make each one. */
@NullMarked
package dev.inlay.lake.layout;

import org.jspecify.annotations.NullMarked;

/** Writes and removes sidecars. */
@NullMarked
package dev.inlay.lake.index.build;

import org.jspecify.annotations.NullMarked;

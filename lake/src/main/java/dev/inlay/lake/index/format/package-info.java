/** The bytes of a sidecar: its keys, its blocks and its root. */
@NullMarked
package dev.inlay.lake.index.format;

import org.jspecify.annotations.NullMarked;

/** Reads, writes and hashes bytes, for any format. */
@NullMarked
package dev.inlay.lake.bytes;

import org.jspecify.annotations.NullMarked;

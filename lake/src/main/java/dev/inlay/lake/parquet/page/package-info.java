/** Reads a column chunk's pages, verifies them and decompresses them. */
@NullMarked
package dev.inlay.lake.parquet.page;

import org.jspecify.annotations.NullMarked;

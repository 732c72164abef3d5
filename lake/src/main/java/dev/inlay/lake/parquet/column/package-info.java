/** Turns the pages of column chunks into vectors, decoding only the selected rows. */
@NullMarked
package dev.inlay.lake.parquet.column;

import org.jspecify.annotations.NullMarked;

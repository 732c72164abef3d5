/** Parquet's encodings. A decoder reads one page, a batch of values to a call. */
@NullMarked
package dev.inlay.lake.parquet.decode;

import org.jspecify.annotations.NullMarked;

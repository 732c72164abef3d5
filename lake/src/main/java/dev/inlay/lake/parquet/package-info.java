/** Parquet as a file format of the lake. */
@NullMarked
package dev.inlay.lake.parquet;

import org.jspecify.annotations.NullMarked;

/** What a Parquet file says about its data, and how much of that can be trusted. */
@NullMarked
package dev.inlay.lake.parquet.metadata;

import org.jspecify.annotations.NullMarked;

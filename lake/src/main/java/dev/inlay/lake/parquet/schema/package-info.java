/** Parquet's schema as SQL types: what each leaf means, and how groups nest. */
@NullMarked
package dev.inlay.lake.parquet.schema;

import org.jspecify.annotations.NullMarked;

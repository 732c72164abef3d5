/** CSV and TSV, as programs write them and as people save them. */
@NullMarked
package dev.inlay.lake.text.csv;

import org.jspecify.annotations.NullMarked;

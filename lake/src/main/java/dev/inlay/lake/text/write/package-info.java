/** Turns batches into the bytes of CSV and JSONL files. */
@NullMarked
package dev.inlay.lake.text.write;

import org.jspecify.annotations.NullMarked;

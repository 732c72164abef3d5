/**
 * What CSV and JSONL share: a file's bytes become text, the text is cut into chunks of whole
 * records, and any thread parses a chunk by the file's {@link dev.inlay.lake.text.Syntax}.
 */
@NullMarked
package dev.inlay.lake.text;

import org.jspecify.annotations.NullMarked;

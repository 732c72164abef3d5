/**
 * Sidecar indexes, which map a column's values to the rows of one data file. {@code
 * docs/sidecar-format.md} has the format. A sidecar only ever narrows what a scan reads: the rows
 * are checked again, and one that is in any doubt is passed over.
 */
@NullMarked
package dev.inlay.lake.index;

import org.jspecify.annotations.NullMarked;

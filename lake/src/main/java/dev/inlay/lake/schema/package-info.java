/** Merges the schemas of a table's files, and matches each file against the result. */
@NullMarked
package dev.inlay.lake.schema;

import org.jspecify.annotations.NullMarked;

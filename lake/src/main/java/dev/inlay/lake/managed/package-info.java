/**
 * Tables whose files a table format, such as Iceberg or Delta, manages. A connector only plans: it
 * says which files make a version, and what each one's columns and deleted rows are. That is plain
 * data, and the scan here does all the reading.
 */
@NullMarked
package dev.inlay.lake.managed;

import org.jspecify.annotations.NullMarked;

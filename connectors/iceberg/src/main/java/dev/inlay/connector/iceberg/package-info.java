/**
 * Iceberg tables, in a folder or a REST catalog. Iceberg's library parses the metadata, and this
 * package says which files a scan must read, and which deletes apply to each.
 */
@NullMarked
package dev.inlay.connector.iceberg;

import org.jspecify.annotations.NullMarked;

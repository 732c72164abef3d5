/** Finds and opens the files of an Iceberg table, for reading and writing alike. */
@NullMarked
package dev.inlay.connector.iceberg.storage;

import org.jspecify.annotations.NullMarked;

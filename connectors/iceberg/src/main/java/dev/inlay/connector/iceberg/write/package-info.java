/**
 * Creates Iceberg tables in folders, and adds to them. The lake writes the data files. This package
 * says what they must be like, and commits them through Iceberg's library. Start at {@link
 * dev.inlay.connector.iceberg.write.IcebergWriter}.
 */
@NullMarked
package dev.inlay.connector.iceberg.write;

import org.jspecify.annotations.NullMarked;

/** The data source {@code inlay} of Apache Spark: its table, and what Spark pushes into a scan. */
@NullMarked
package dev.inlay.connector.spark;

import org.jspecify.annotations.NullMarked;

/** Inlay's types and vectors as Spark sees them. */
@NullMarked
package dev.inlay.connector.spark.column;

import org.jspecify.annotations.NullMarked;

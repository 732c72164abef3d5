/** The driver's work: it prunes a table's files, and packs those that are left into tasks. */
@NullMarked
package dev.inlay.connector.spark.plan;

import org.jspecify.annotations.NullMarked;

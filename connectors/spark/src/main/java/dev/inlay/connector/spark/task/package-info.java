/** What travels to an executor, and the scan that runs there. */
@NullMarked
package dev.inlay.connector.spark.task;

import org.jspecify.annotations.NullMarked;

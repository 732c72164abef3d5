/** What a reader was asked for, in a form that the driver and the executors both use. */
@NullMarked
package dev.inlay.connector.spark.request;

import org.jspecify.annotations.NullMarked;

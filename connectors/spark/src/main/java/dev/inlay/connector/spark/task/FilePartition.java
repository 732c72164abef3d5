package dev.inlay.connector.spark.task;

import org.apache.spark.sql.connector.read.InputPartition;

/** One task, as a parcel of its {@link TaskFiles}. */
public record FilePartition(byte[] files) implements InputPartition {}

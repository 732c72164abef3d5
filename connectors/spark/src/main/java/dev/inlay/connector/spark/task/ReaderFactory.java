package dev.inlay.connector.spark.task;

import dev.inlay.connector.spark.request.ReadOptions;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** Starts the scan of each task, given a parcel of their {@link Job}. */
public record ReaderFactory(ReadOptions options, byte[] job) implements PartitionReaderFactory {
  @Override
  public boolean supportColumnarReads(InputPartition partition) {
    return true;
  }

  @Override
  public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition partition) {
    Parcels parcels = new Parcels(options);
    return new TaskReader(
        parcels.unpack(job, Job.class),
        parcels.unpack(((FilePartition) partition).files(), TaskFiles.class),
        options,
        TaskContext.get());
  }

  @Override
  public PartitionReader<InternalRow> createReader(InputPartition partition) {
    throw new UnsupportedOperationException("Inlay hands Spark only columnar batches");
  }
}

package dev.inlay.connector.delta;

import dev.inlay.lake.layout.FileView;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A data file of a version.
 *
 * @param path as {@link LogPaths} spells it
 * @param partition the values of the partition columns
 * @param statistics JSON, or empty
 */
record LiveFile(
    String path,
    long size,
    long written,
    List<FileView.Constant> partition,
    String statistics,
    @Nullable DeletionVectorDescriptor deletions) {
  private static final int OVERHEAD = 200;

  long retainedBytes() {
    int vector = deletions == null ? 0 : OVERHEAD + deletions.getPathOrInlineDv().length();
    return (long) OVERHEAD + path.length() + statistics.length() + vector;
  }
}

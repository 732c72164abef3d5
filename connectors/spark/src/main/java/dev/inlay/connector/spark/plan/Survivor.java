package dev.inlay.connector.spark.plan;

import dev.inlay.lake.layout.DataFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A file that the driver could not rule out.
 *
 * @param groups its row groups that are left, or null if its footer was not read
 */
public record Survivor(DataFile file, @Nullable List<Group> groups) {
  /** A row group, with its share of the file's size. */
  public record Group(int number, long rows, long bytes) {}

  /** About how much of the file is left. */
  public long bytes() {
    return groups == null ? file.file().size() : groups.stream().mapToLong(Group::bytes).sum();
  }
}

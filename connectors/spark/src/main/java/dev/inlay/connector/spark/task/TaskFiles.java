package dev.inlay.connector.spark.task;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.source.TableEstimate;
import dev.inlay.engine.type.Field;
import dev.inlay.lake.catalog.LakeOptions;
import dev.inlay.lake.index.SidecarPlaces;
import dev.inlay.lake.index.Sidecars;
import dev.inlay.lake.layout.DataFile;
import dev.inlay.lake.layout.FileListing;
import dev.inlay.lake.layout.Layout;
import dev.inlay.lake.layout.PartitionFilter;
import dev.inlay.lake.layout.Sighting;
import dev.inlay.lake.scan.TableSource;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** The files of one task, in the very versions that the driver listed. There is at least one. */
public record TaskFiles(List<DataFile> files) {
  /** The table that has only these files. */
  TableSource asTable(Job job, LakeOptions options) {
    List<DataFile> own = files.stream().map(TaskFiles::unlisted).toList();
    Sidecars sidecars =
        new Sidecars(
            SidecarPlaces.of(options.index(), options.storage()),
            options.index().maxSelectivity(),
            own.get(0).file().storage(),
            own);
    return new TableSource(
        job.name(),
        job.columns(),
        new Fixed(job.keys(), own),
        () -> TableEstimate.UNKNOWN,
        options.skipCorruptFiles(),
        sidecars);
  }

  /** The listing that showed a sidecar stayed with the driver, so here it is sought by its name. */
  private static DataFile unlisted(DataFile file) {
    return file.sidecar() == Sighting.PRESENT
        ? new DataFile(
            file.file(), file.format(), file.keys(), Sighting.UNKNOWN, file.view(), file.portion())
        : file;
  }

  private record Fixed(List<Field> partitionKeys, List<DataFile> files) implements Layout {
    @Override
    public boolean isRemote() {
      return files.stream().anyMatch(file -> file.file().storage().isRemote());
    }

    @Override
    public FileListing list(PartitionFilter filter, QueryContext context) {
      Queue<DataFile> left = new ArrayDeque<>(files);
      return new FileListing() {
        @Override
        public @Nullable DataFile next() {
          return left.poll();
        }

        @Override
        public void close() {}
      };
    }
  }
}

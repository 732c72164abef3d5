package dev.inlay.lake.optimize;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.source.Source;
import dev.inlay.engine.type.Field;
import dev.inlay.lake.catalog.TablePlace;
import dev.inlay.lake.commit.TableWrite;
import dev.inlay.lake.layout.DataFile;
import dev.inlay.lake.layout.FileListing;
import dev.inlay.lake.parquet.ParquetFormat;
import dev.inlay.lake.scan.TableSource;
import dev.inlay.lake.storage.Background;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.write.IndexUpkeep;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Carries out one OPTIMIZE. */
public final class Optimizer {
  /** Dask and pyarrow can keep a list of the table's files under this name. */
  private static final String SUMMARY_FILE = "_metadata";

  private final TablePlace place;
  private final TableSource source;
  private final Goal goal;
  private final QueryContext context;

  /** Picks partitions, each of which is given as the boxed values of its keys. */
  public interface Choice {
    Choice ALL = partitions -> partitions;

    Set<List<@Nullable Object>> among(Set<List<@Nullable Object>> partitions);
  }

  /** The files of the chosen partitions, also those that stayed as they were. */
  public record Outcome(long filesBefore, long bytesBefore, long filesAfter, long bytesAfter) {}

  /** {@code table} is the source that a lake gives for the place. */
  public Optimizer(TablePlace place, Source table, Goal goal, QueryContext context) {
    this.place = place;
    this.source = (TableSource) table;
    this.goal = goal;
    this.context = context;
  }

  /** What a {@link Choice} is given the values of. */
  public List<Field> partitionKeys() {
    return source.layout().partitionKeys();
  }

  public Outcome run(Choice choice) {
    place.boundary().check(place.entry().path());
    place.entry().storage().writer(); // Fails if the storage is read-only.
    try (TableWrite write =
        place.entry() instanceof Folder folder
            ? TableWrite.begin(folder, place.boundary(), context)
            : null) {
      List<DataFile> all = list();
      List<DataFile> files = chosen(all, choice);
      requireSomeParquet(files);
      List<InputFile> inputs = read(withoutAliased(files, all));
      Columns columns =
          new Columns(source, inputs.stream().map(InputFile::kind).distinct().toList(), goal);
      List<Rewrite> rewrites = plan(inputs, columns);
      KeptIndexes indexes =
          new KeptIndexes(
              new IndexUpkeep(place.sidecars(), ParquetFormat.INSTANCE, columns.indexed(), context),
              files,
              rewrites);
      List<Long> written =
          new Rewriter(write, place.boundary(), goal.options(), context).run(rewrites);
      if (write != null) {
        warnOfSummary(rewrites);
        write.commit();
      }
      indexes.finish(inputs, write == null ? List.of() : write.addedFiles());
      List<StoredFile> replaced =
          rewrites.stream().flatMap(each -> each.files().stream()).map(InputFile::file).toList();
      long bytes = files.stream().mapToLong(file -> file.file().size()).sum();
      return new Outcome(
          files.size(),
          bytes,
          (long) files.size() - replaced.size() + written.size(),
          bytes
              - replaced.stream().mapToLong(StoredFile::size).sum()
              + written.stream().mapToLong(Long::longValue).sum());
    }
  }

  /** Text is never converted in passing: its types are guesses, and other programs may read it. */
  private static void requireSomeParquet(List<DataFile> files) {
    if (!files.isEmpty()
        && files.stream().noneMatch(file -> file.format() == ParquetFormat.INSTANCE)) {
      throw new InlayException(
          ErrorCode.UNSUPPORTED,
          "OPTIMIZE rewrites only Parquet, and %s is %s. COPY the table to a new path to convert it"
              .formatted(files.get(0).file().path(), files.get(0).format().extensions().get(0)));
    }
  }

  private List<DataFile> list() {
    List<DataFile> files = new ArrayList<>();
    try (FileListing listing = source.layout().list(keys -> true, context)) {
      for (DataFile file = listing.next(); file != null; file = listing.next()) {
        files.add(file);
      }
    }
    return files;
  }

  private static List<DataFile> chosen(List<DataFile> files, Choice choice) {
    Set<List<@Nullable Object>> chosen =
        choice.among(files.stream().map(DataFile::keys).collect(Collectors.toSet()));
    return files.stream().filter(file -> chosen.contains(file.keys())).toList();
  }

  /**
   * Links can give a file two paths in one table. Retiring it would take the rows of the other
   * path, and rewriting it under both would double them.
   */
  private List<DataFile> withoutAliased(List<DataFile> files, List<DataFile> all) {
    Map<String, Long> paths =
        all.stream().collect(Collectors.groupingBy(Optimizer::realPath, Collectors.counting()));
    List<DataFile> single = new ArrayList<>();
    for (DataFile file : files) {
      if (paths.getOrDefault(realPath(file), 1L) == 1) {
        single.add(file);
      } else {
        warnOfLeft(file, "The table also reads it under another path, through a link");
      }
    }
    return single;
  }

  private static String realPath(DataFile file) {
    return file.file().storage().realPath(file.file().path());
  }

  private List<InputFile> read(List<DataFile> files) {
    InputFile.Reader reader = new InputFile.Reader(context);
    return Background.map(files, file -> read(file, reader)).stream()
        .flatMap(Optional::stream)
        .toList();
  }

  private List<Rewrite> plan(List<InputFile> inputs, Columns columns) {
    List<Rewrite> rewrites =
        Planner.plan(place.entry(), inputs, columns, goal.options(), context.warnings());
    for (Rewrite rewrite : rewrites) {
      rewrite.files().forEach(input -> place.boundary().check(input.file().path()));
    }
    return rewrites;
  }

  /** Empty for a file that must stay as it is, while the rest of its table need not. */
  private Optional<InputFile> read(DataFile file, InputFile.Reader reader) {
    try {
      if (file.format() != ParquetFormat.INSTANCE) {
        throw new InlayException(ErrorCode.UNSUPPORTED, "Only Parquet can be rewritten");
      }
      return Optional.of(reader.read(file.file()));
    } catch (InlayException e) {
      boolean tolerable =
          e.code() == ErrorCode.UNSUPPORTED
              || (e.code() == ErrorCode.CORRUPT_FILE && source.skipCorruptFiles());
      if (!tolerable || place.entry() instanceof StoredFile) {
        throw e;
      }
      warnOfLeft(file, e.getMessage());
      return Optional.empty();
    }
  }

  private void warnOfLeft(DataFile file, String reason) {
    context.warnings().add("Left " + file.file().path() + " as it is: " + reason);
  }

  private void warnOfSummary(List<Rewrite> rewrites) {
    String path = ((Folder) place.entry()).pathOf(SUMMARY_FILE);
    if (!rewrites.isEmpty() && place.entry().storage().find(path, context) instanceof StoredFile) {
      context
          .warnings()
          .add(path + " describes the old files. Delete it, or have its writer make it again");
    }
  }
}

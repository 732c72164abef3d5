package dev.inlay.lake.catalog;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.format.FileContents;
import dev.inlay.lake.layout.DataFile;
import dev.inlay.lake.storage.Background;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Reads the columns of many files at once. */
final class Footers {
  /** Fewer footers than this are not worth a thread. */
  private static final int MIN_FILES_PER_TASK = 8;

  /** What the files of a table share for guessing its types. */
  private static final int LOCAL_SAMPLE_BYTES = 4 << 20;

  private static final int REMOTE_SAMPLE_BYTES = 1 << 20;

  private Footers() {}

  /** All the files, or about {@code limit} evenly spread, the first and the last among them. */
  static <T> List<T> sample(List<T> files, int limit) {
    int count = Math.max(limit, 2);
    if (files.size() <= count) {
      return files;
    }
    List<T> sample = new ArrayList<>(count);
    for (long i = 0; i < count; i++) {
      sample.add(files.get((int) (i * (files.size() - 1) / (count - 1))));
    }
    return sample;
  }

  /** What each file holds, in order. One that is skipped has no columns. */
  static List<FileContents> read(List<DataFile> files, boolean skipCorrupt, QueryContext context) {
    boolean remote = files.stream().anyMatch(file -> file.file().storage().isRemote());
    int bytes = (remote ? REMOTE_SAMPLE_BYTES : LOCAL_SAMPLE_BYTES) / Math.max(1, files.size());
    Function<DataFile, FileContents> reader =
        file -> {
          context.cancellation().check();
          return file.sample(bytes, skipCorrupt, context);
        };
    if (remote) {
      return Background.map(files, reader);
    }
    int share = Math.max(files.size() / context.threads() + 1, MIN_FILES_PER_TASK);
    List<Background<List<FileContents>>> others = new ArrayList<>();
    try {
      for (int from = share; from < files.size(); from += share) {
        List<DataFile> run = files.subList(from, Math.min(from + share, files.size()));
        others.add(new Background<>(() -> run.stream().map(reader).toList()));
      }
      List<FileContents> columns =
          new ArrayList<>(files.stream().limit(share).map(reader).toList());
      for (Background<List<FileContents>> other : others) {
        columns.addAll(other.await());
      }
      return columns;
    } finally {
      others.forEach(Background::abandon);
    }
  }

  /** The first file whose footer can be read. */
  static Optional<DataFile> firstSound(List<DataFile> files, QueryContext context) {
    return files.stream()
        .filter(file -> !read(List.of(file), true, context).get(0).fields().isEmpty())
        .findFirst();
  }
}

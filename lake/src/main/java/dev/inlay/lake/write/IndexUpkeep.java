package dev.inlay.lake.write;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.Field;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.format.FileColumn;
import dev.inlay.lake.format.FileContents;
import dev.inlay.lake.format.FileFormat;
import dev.inlay.lake.index.SidecarPlaces;
import dev.inlay.lake.index.build.Indexer;
import dev.inlay.lake.index.build.Indexing;
import dev.inlay.lake.index.format.Root;
import dev.inlay.lake.index.format.SidecarFiles;
import dev.inlay.lake.layout.DataFile;
import dev.inlay.lake.layout.Sighting;
import dev.inlay.lake.schema.SchemaMerger;
import dev.inlay.lake.storage.Background;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.storage.address.Address;
import dev.inlay.lake.text.TextFormat;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Carries a table's indexes through one write. A sidecar holds its file's storage version, which a
 * move can change, so files are indexed once they are in place.
 */
public final class IndexUpkeep {
  /** What files that stay are indexed by is judged from this many of them. */
  private static final int SAMPLE_FILES = 16;

  private static final int SAMPLE_BYTES = 4 << 20;

  private final SidecarPlaces places;
  private final FileFormat format;
  private final List<List<String>> asked;
  private final QueryContext context;
  private final List<DataFile> staying = new ArrayList<>();
  private final List<DataFile> replaced = new ArrayList<>();
  private final Map<Set<List<String>>, List<Address>> filesByColumns = new LinkedHashMap<>();

  /**
   * {@code format} is that of the new files, and {@code asked} are the columns of the option INDEX.
   */
  public IndexUpkeep(
      SidecarPlaces places, FileFormat format, List<List<String>> asked, QueryContext context) {
    this.places = places;
    this.format = format;
    this.asked = asked;
    this.context = context;
  }

  /**
   * Splits a name in the option INDEX into a column's and then its fields'. It stays whole if a
   * column is called so, or if it leads to no field.
   */
  public static List<String> split(String name, List<Field> columns) {
    List<String> parts = List.of(name.split("\\.", -1));
    return FileColumn.named(List.of(name), columns) == null
            && FileColumn.named(parts, columns) != null
        ? parts
        : List.of(name);
  }

  /** Fails if the option INDEX cannot take this one of the columns, or of their fields. */
  public static void requireIndexable(List<String> names, List<Field> columns) {
    Field column =
        new Field(
            String.join(".", names),
            requireNonNull(FileColumn.named(names, columns)).type(columns));
    if (!Indexer.accepts(column.type())) {
      throw new InlayException(
          ErrorCode.TYPE_MISMATCH, "INDEX takes columns of single values, not " + column);
    }
  }

  /** Notes files that the write will replace, and returns what each is indexed by. */
  public List<Set<List<String>>> replacing(List<DataFile> files) {
    List<DataFile> suspects = files.stream().filter(this::mayHaveSidecar).toList();
    replaced.addAll(suspects);
    return suspects.isEmpty()
        ? Collections.nCopies(files.size(), Set.of())
        : Background.map(files, this::columnsOf);
  }

  /** What some files, spread over these from the last to the first, are indexed by. */
  List<Set<List<String>>> sample(List<DataFile> files) {
    staying.addAll(spread(files));
    return Background.map(
        spread(files.stream().filter(this::mayHaveSidecar).toList()), this::columnsOf);
  }

  private static List<DataFile> spread(List<DataFile> files) {
    List<DataFile> sample = new ArrayList<>();
    for (int i = files.size() - 1; i >= 0; i -= 1 + files.size() / SAMPLE_FILES) {
      sample.add(files.get(i));
    }
    return sample;
  }

  /** Notes files that are to be indexed by all of these columns, and by those asked for. */
  public void cover(List<Address> files, List<Set<List<String>>> inherited) {
    Set<List<String>> columns = new LinkedHashSet<>();
    inherited.forEach(columns::addAll);
    columns.addAll(asked);
    if (!columns.isEmpty()) {
      filesByColumns.computeIfAbsent(columns, key -> new ArrayList<>()).addAll(files);
    }
  }

  /**
   * Removes and builds sidecars, after the write has taken effect. Only a statement that asked for
   * an index fails here, and never with a code that would have it run again.
   */
  public void finish() {
    QueryContext now = context.afresh();
    try {
      Background.forEach(replaced, file -> removeSidecar(file, now));
      filesByColumns.forEach(
          (columns, addresses) -> {
            List<DataFile> files = Background.map(addresses, file -> placed(file, now));
            new Indexing(places, guessTable(files, now), false, now)
                .add(files, List.copyOf(columns));
          });
    } catch (InlayException e) {
      String message =
          "The rows were written, so do not repeat the statement, but their indexes are"
              + " incomplete. CREATE INDEX completes them: "
              + e.getMessage();
      if (!asked.isEmpty()) {
        throw new InlayException(
            e.code() == ErrorCode.CANCELLED ? e.code() : ErrorCode.IO, message, e);
      }
      context.warnings().add(message);
    }
  }

  /**
   * The keys of text take the table's types, which are guessed here as a reader will guess them.
   */
  private List<Field> guessTable(List<DataFile> written, QueryContext now) {
    if (!(format instanceof TextFormat) || written.isEmpty()) {
      return List.of();
    }
    List<DataFile> sample = new ArrayList<>(spread(written));
    sample.addAll(staying);
    try {
      List<FileContents> sampled =
          Background.map(
              sample, file -> file.sample(SAMPLE_BYTES / sample.size(), true, now.quiet()));
      SchemaMerger merger = new SchemaMerger();
      for (int i = 0; i < sample.size(); i++) {
        merger.add(sample.get(i).file().path(), sampled.get(i).fields(), sampled.get(i).typing());
      }
      return merger.merge();
    } catch (InlayException e) {
      now.cancellation().check();
      return List.of(); // The files make no table, so each is read in its own types.
    }
  }

  private boolean mayHaveSidecar(DataFile file) {
    return places.mirror() != null || file.sidecar() != Sighting.ABSENT;
  }

  /** A stale sidecar still says what was wanted. One that cannot be read says nothing. */
  private Set<List<String>> columnsOf(DataFile file) {
    Set<List<String>> columns = new LinkedHashSet<>();
    try {
      StoredFile sidecar = mayHaveSidecar(file) ? sidecarOf(file, context) : null;
      if (sidecar != null) {
        try (RangeReader reader = sidecar.storage().open(sidecar, context)) {
          Root.read(reader, sidecar.size())
              .columns()
              .forEach(column -> columns.add(column.name().names()));
        }
      }
    } catch (Malformed | InlayException e) {
      context.cancellation().check();
      context
          .warnings()
          .add(
              "The indexes of %s are not carried over, as its sidecar cannot be read: %s"
                  .formatted(file.file().path(), e.getMessage()));
    }
    return columns;
  }

  private void removeSidecar(DataFile file, QueryContext now) {
    StoredFile sidecar = sidecarOf(file, now);
    if (sidecar != null && SidecarFiles.isSidecar(sidecar, now)) {
      sidecar.storage().writer().delete(List.of(sidecar), now);
    }
  }

  private @Nullable StoredFile sidecarOf(DataFile file, QueryContext now) {
    Address address = places.of(file.file());
    return address.storage().uncached().findFile(address.path(), now);
  }

  private DataFile placed(Address address, QueryContext now) {
    StoredFile file = address.storage().uncached().findFile(address.path(), now);
    if (file == null) {
      throw new InlayException(ErrorCode.IO, address.path() + " is not in its place");
    }
    return new DataFile(file, format, List.of());
  }
}

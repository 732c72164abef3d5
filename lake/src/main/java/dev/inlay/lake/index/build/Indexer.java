package dev.inlay.lake.index.build;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.format.FileColumn;
import dev.inlay.lake.format.FileContents;
import dev.inlay.lake.format.RowGroup;
import dev.inlay.lake.format.StreamedContents;
import dev.inlay.lake.index.SidecarPlaces;
import dev.inlay.lake.index.SidecarState;
import dev.inlay.lake.index.format.ColumnName;
import dev.inlay.lake.index.format.Fingerprint;
import dev.inlay.lake.index.format.PageMaps;
import dev.inlay.lake.index.format.Root;
import dev.inlay.lake.index.format.SidecarWriter;
import dev.inlay.lake.storage.StorageWriter;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.storage.Upload;
import dev.inlay.lake.storage.address.Address;
import dev.inlay.lake.text.TextContents;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Brings one data file's sidecar up to date. A sidecar is never changed, only replaced in one step,
 * and the new one takes over whatever of the old is still true.
 */
public final class Indexer {
  private static final List<Object> LOCKS = Stream.generate(Object::new).limit(1024).toList();

  private final StoredFile file;
  private final FileContents contents;
  private final Address address;
  private final QueryContext context;
  private final @Nullable SidecarState old;

  /** What became of a sidecar. */
  public enum Outcome {
    UNCHANGED,
    /** It was written without reading a column: the file was a copy, or a column was dropped. */
    RENEWED,
    BUILT,
    REMOVED,
    /** The data file is of a kind that can have none. */
    IMPOSSIBLE,
    /** The data file went away meanwhile. */
    GONE
  }

  /** What a sidecar says of the whole file, which takes a pass over it to find. */
  private record Survey(Bytes hash, byte[] pageMaps) {}

  /** Reads the root of the sidecar that the file has now, if it has one. */
  public Indexer(
      StoredFile file, FileContents contents, SidecarPlaces places, QueryContext context) {
    this.file = file;
    this.contents = contents;
    this.address = places.of(file);
    this.context = context;
    StoredFile found = address.storage().findFile(address.path(), context);
    this.old = found == null ? null : SidecarState.of(found, file, contents, context);
  }

  /** Whether a column of this type can have an index. */
  public static boolean accepts(DataType type) {
    return !type.isNested() && type != SimpleType.NULL;
  }

  /** Why a file can have no index, as in "it is compressed", or null if it can. */
  static @Nullable String obstacle(FileContents contents) {
    if (contents instanceof TextContents records) {
      return records.text().isAddressable() ? null : records.text().obstacle();
    }
    return contents instanceof StreamedContents ? "its records cannot be read singly" : null;
  }

  /**
   * Makes the sidecar current, with these columns and those that it had. For each row of each
   * column that it builds, the statement's progress advances by one.
   */
  public Outcome add(List<FileColumn> columns) {
    return add(columns, context.counters().progress()::advance);
  }

  /** The same, but it reports the rows of the columns as it builds them. */
  Outcome add(List<FileColumn> columns, LongConsumer built) {
    Set<FileColumn> wanted = new LinkedHashSet<>(formerColumns());
    wanted.addAll(columns);
    if (wanted.isEmpty()) {
      return Outcome.UNCHANGED;
    }
    Root usable = old == null || old.root() == null ? null : reusable(old.root(), old.sidecar());
    boolean complete =
        usable != null && wanted.stream().allMatch(column -> usable.find(column) >= 0);
    if (usable != null && complete && usable.data().matches(file, contents)) {
      return Outcome.UNCHANGED;
    }
    write(wanted, usable, built);
    return complete ? Outcome.RENEWED : Outcome.BUILT;
  }

  /**
   * Takes the columns with these names, in any case, out of the sidecar, and removes it with the
   * last. So is one removed whose columns cannot be told.
   */
  public Outcome drop(List<List<String>> names) {
    return drop(names, ColumnName::names);
  }

  /** The same, where the table may have other names for the columns than the file has. */
  Outcome drop(List<List<String>> names, Function<ColumnName, List<String>> naming) {
    if (old == null) {
      return Outcome.UNCHANGED;
    }
    List<ColumnName> kept = new ArrayList<>(old.columns());
    kept.removeIf(column -> names.stream().anyMatch(name -> isSame(naming.apply(column), name)));
    Root root = old.root();
    if (root != null && kept.size() == root.columns().size()) {
      return Outcome.UNCHANGED;
    }
    if (root != null && !kept.isEmpty() && rewrite(root, old.sidecar(), kept)) {
      return Outcome.RENEWED;
    }
    List<StoredFile> doomed = List.of(old.sidecar());
    replacingOld(() -> address.storage().writer().delete(doomed, context));
    return Outcome.REMOVED;
  }

  /** Stale or not, the copy keeps its fingerprint. False if the old one turns out to be damaged. */
  private boolean rewrite(Root root, StoredFile sidecar, List<ColumnName> kept) {
    try (Upload upload = upload();
        Pass input = new Pass(sidecar, context)) {
      SidecarWriter writer = new SidecarWriter(upload);
      kept.forEach(column -> writer.copy(root, root.find(column.column()), input));
      byte[] pageMaps = root.pageMaps().copy(input);
      replacingOld(() -> writer.finish(root.data(), root.positions(), pageMaps));
      return true;
    } catch (Malformed e) {
      return false;
    }
  }

  private static boolean isSame(List<String> column, List<String> name) {
    return column.size() == name.size()
        && IntStream.range(0, name.size())
            .allMatch(i -> column.get(i).equalsIgnoreCase(name.get(i)));
  }

  /** The old sidecar's columns, where the file still has them. */
  private List<FileColumn> formerColumns() {
    List<FileColumn> columns = new ArrayList<>();
    for (ColumnName name : old == null ? List.<ColumnName>of() : old.columns()) {
      FileColumn column = FileColumn.named(name.names(), contents.fields());
      if (column != null && accepts(column.type(contents.fields()))) {
        columns.add(column);
      }
    }
    return columns;
  }

  /** The old root, if it is of these very bytes and all of its sidecar is sound. */
  private @Nullable Root reusable(Root root, StoredFile sidecar) {
    if (!root.data().matchesButForVersion(file, contents) || !SidecarState.fits(root, contents)) {
      return null;
    }
    try (Pass input = new Pass(sidecar, context)) {
      root.verify(input, rowGroups());
    } catch (Malformed e) {
      return null;
    }
    if (root.data().matches(file, contents)) {
      return root;
    }
    try (Pass data = new Pass(file, context)) {
      return data.finish().equals(root.data().content()) ? root : null;
    }
  }

  private void write(Set<FileColumn> columns, @Nullable Root usable, LongConsumer built) {
    long positions = usable == null ? 0 : usable.positions();
    try (Upload upload = upload();
        Pass former = new Pass(usable == null ? file : requireNonNull(old).sidecar(), context)) {
      SidecarWriter writer = new SidecarWriter(upload);
      for (FileColumn column : columns) {
        if (usable != null && usable.find(column) >= 0) {
          writer.copy(usable, usable.find(column), former);
        } else if (contents instanceof TextContents records) {
          positions = SortedRecords.copy(records, column, writer, built, context);
        } else {
          positions = SortedColumn.copy(file, contents, column, writer, built, context);
        }
      }
      Survey survey =
          usable == null
              ? survey(former)
              : new Survey(usable.data().content(), usable.pageMaps().copy(former));
      Fingerprint data =
          new Fingerprint(file.size(), contents.footerHash(), file.version(), survey.hash());
      long end = positions;
      replacingOld(() -> writer.finish(data, end, survey.pageMaps()));
    }
  }

  /**
   * Takes the last step, unless another writer has changed the sidecar, whose columns would be
   * lost. Another process can still come between the look and the step.
   */
  private void replacingOld(Runnable step) {
    synchronized (LOCKS.get(Math.floorMod(address.path().hashCode(), LOCKS.size()))) {
      context.cancellation().check();
      StoredFile now = address.storage().findFile(address.path(), context.afresh());
      if (!Objects.equals(now, old == null ? null : old.sidecar())) {
        throw new InlayException(
            ErrorCode.FILE_CHANGED, "Another writer has changed " + address.path());
      }
      step.run();
    }
  }

  private Survey survey(Pass data) {
    List<byte[]> maps = rowGroups().stream().map(group -> group.mapPages(data)).toList();
    return new Survey(data.finish(), new PageMaps(maps).toBytes());
  }

  private List<RowGroup> rowGroups() {
    return contents instanceof StreamedContents ? List.of() : contents.rowGroups();
  }

  private Upload upload() {
    return address
        .storage()
        .writer()
        .upload(address.path(), StorageWriter.IfExists.REPLACE, context);
  }
}

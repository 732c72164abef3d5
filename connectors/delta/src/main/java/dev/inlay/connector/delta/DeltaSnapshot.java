package dev.inlay.connector.delta;

import dev.inlay.engine.condition.Condition;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.condition.Verdict;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.source.ScanColumn;
import dev.inlay.engine.type.Bytes;
import dev.inlay.lake.cache.FileCache;
import dev.inlay.lake.layout.WantedRows;
import dev.inlay.lake.managed.DeleteFile;
import dev.inlay.lake.managed.ManagedFile;
import dev.inlay.lake.managed.ManagedView;
import dev.inlay.lake.managed.MappedField;
import dev.inlay.lake.managed.TableFolder;
import dev.inlay.lake.managed.TableSnapshot;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.StoredFile;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.internal.deletionvectors.Base85Codec;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A version, as one connection may see it. */
record DeltaSnapshot(TableFolder folder, long number, TableState state) implements TableSnapshot {
  /** A file of deletion vectors starts with the version of its format. */
  private static final int FIRST_VECTOR_OFFSET = 1;

  /** What the statistics say of one column, for each file of a version. */
  private record ColumnBounds(
      WeakReference<TableState> state, List<Integer> path, ValueSet[] byFile)
      implements FileCache.Values {
    private static final int BYTES_PER_FILE = 200;

    @Override
    public long retainedBytes() {
      return (long) BYTES_PER_FILE * byFile.length;
    }
  }

  @Override
  public List<MappedField> schema() {
    return state.schema().columns();
  }

  @Override
  public List<String> partitionColumns() {
    return state.schema().partitionColumns().stream().map(MappedField::name).toList();
  }

  @Override
  public Folder root() {
    return folder.root();
  }

  @Override
  public long estimatedRows() {
    return state.rows();
  }

  @Override
  public Stream<ManagedFile> files(WantedRows wanted, QueryContext context) {
    Map<List<Integer>, ValueSet[]> asked = new ConcurrentHashMap<>();
    Function<ScanColumn, ValueSet[]> byFile =
        column -> asked.computeIfAbsent(column.path(), path -> bounds(column, context));
    ValueSet[][] tested = new ValueSet[wanted.columns().size()][];
    for (int position : wanted.condition().leaves().mapToInt(leaf -> leaf.column()).toArray()) {
      ScanColumn column = wanted.columns().get(position);
      if (column.path().get(0) < schema().size()) {
        tested[position] = byFile.apply(column);
      }
    }
    // Ruling a file out here spares resolving its path.
    return IntStream.range(0, state.files().size())
        .filter(file -> mayMatch(wanted.condition(), tested, file))
        .mapToObj(file -> managed(state.files().get(file), column -> byFile.apply(column)[file]));
  }

  private static boolean mayMatch(Condition condition, ValueSet[][] bounds, int file) {
    return !condition
        .narrow(
            (column, wanted) ->
                bounds[column] == null ? Verdict.UNKNOWN : wanted.judge(bounds[column][file]))
        .isNever();
  }

  private ValueSet[] bounds(ScanColumn column, QueryContext context) {
    StoredFile key = state.sources().get(state.sources().size() - 1);
    int slot = column.path().hashCode();
    ColumnBounds known = FileCache.find(key, ColumnBounds.class, slot);
    if (known == null || !known.state().refersTo(state) || !known.path().equals(column.path())) {
      known = new ColumnBounds(new WeakReference<>(state), column.path(), read(column, context));
      FileCache.put(key, slot, known);
    }
    return known.byFile();
  }

  private ValueSet[] read(ScanColumn column, QueryContext context) {
    int partition = state.schema().partitionColumns().indexOf(schema().get(column.path().get(0)));
    List<String> physical = state.schema().physicalPath(column);
    ValueSet[] byFile = new ValueSet[state.files().size()];
    for (int i = 0; i < byFile.length; i++) {
      context.cancellation().check();
      LiveFile file = state.files().get(i);
      byFile[i] =
          partition < 0
              ? Statistics.possible(file.statistics(), physical, column.type())
              : ValueSet.only(file.partition().get(partition).value());
    }
    return byFile;
  }

  private ManagedFile managed(LiveFile file, Function<ScanColumn, ValueSet> bounds) {
    DeletionVectorDescriptor vector = file.deletions();
    List<DeleteFile> deletes = vector == null ? List.of() : List.of(deletes(vector, file));
    return new ManagedFile(
        folder.resolve(file.path()),
        file.size(),
        "parquet",
        new ManagedView(schema(), file.partition(), deletes),
        bounds);
  }

  private DeleteFile deletes(DeletionVectorDescriptor vector, LiveFile file) {
    String text = vector.getPathOrInlineDv();
    try {
      return switch (vector.getStorageType()) {
        case "i" ->
            new DeleteFile.InlineVector(new Bytes(vector.inlineData()), vector.getCardinality());
        case "u" -> stored(vector, pathOfUuid(text));
        case "p" -> stored(vector, LogPaths.canonical(text, root()));
        default ->
            throw Features.unsupported(
                root(), "a deletion vector of the storage type " + vector.getStorageType());
      };
    } catch (IllegalArgumentException | IndexOutOfBoundsException | NegativeArraySizeException e) {
      throw new InlayException(
          ErrorCode.CORRUPT_FILE,
          "The Delta log of %s is damaged: the deletion vector of %s cannot be decoded"
              .formatted(root().path(), file.path()),
          e);
    }
  }

  private DeleteFile stored(DeletionVectorDescriptor vector, String path) {
    return new DeleteFile.StoredVector(
        folder.resolve(path),
        vector.getOffset().orElse(FIRST_VECTOR_OFFSET),
        vector.getCardinality());
  }

  /** Whatever comes before the UUID is a folder. */
  private static String pathOfUuid(String text) {
    int start = text.length() - Base85Codec.ENCODED_UUID_LENGTH;
    String name = "deletion_vector_" + Base85Codec.decodeUUID(text.substring(start)) + ".bin";
    return start == 0 ? name : text.substring(0, start) + "/" + name;
  }
}

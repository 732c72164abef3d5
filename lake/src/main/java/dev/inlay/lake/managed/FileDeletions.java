package dev.inlay.lake.managed;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.format.ColumnFacts;
import dev.inlay.lake.format.Deletions;
import dev.inlay.lake.format.FileContents;
import dev.inlay.lake.format.RowGroup;
import dev.inlay.lake.layout.DataFile;
import dev.inlay.lake.storage.address.Address;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The deleted rows of one data file. Positions are read at once, and values when a row is. */
final class FileDeletions implements Deletions {
  private final DataFile file;
  private final ManagedView view;
  private final FileContents stored;
  private final BitSet positions = new BitSet();
  private final Map<List<MappedField>, List<Address>> equalsByKeys = new LinkedHashMap<>();

  FileDeletions(DataFile file, ManagedView view, FileContents stored, QueryContext context) {
    this.file = file;
    this.view = view;
    this.stored = stored;
    long rows = stored.rowGroups().stream().mapToLong(RowGroup::rows).sum();
    if (rows > Integer.MAX_VALUE) {
      throw new InlayException(
          ErrorCode.LIMIT_EXCEEDED, file.file().path() + " has deletes, and over two billion rows");
    }
    for (DeleteFile delete : view.deletes()) {
      if (delete instanceof DeleteFile.Equal equal) {
        equalsByKeys.computeIfAbsent(equal.keys(), keys -> new ArrayList<>()).add(equal.address());
      } else if (delete instanceof DeleteFile.Positions listed) {
        PositionDeletes.of(listed.address(), context).mark(listed.dataPath(), rows, positions);
      } else {
        positions.or(DeletionVector.read(delete, file.file(), (int) rows, context));
      }
    }
  }

  @Override
  public @Nullable InGroup in(RowGroup group, long firstRow) {
    BitSet own = positions.get((int) firstRow, (int) (firstRow + group.rows()));
    if (own.isEmpty() && equalsByKeys.isEmpty()) {
      return null;
    }
    long count = equalsByKeys.isEmpty() ? own.cardinality() : ColumnFacts.UNKNOWN_COUNT;
    return new InGroup() {
      @Override
      public long count() {
        return count;
      }

      @Override
      public BitSet rows(QueryContext context) {
        BitSet deleted = (BitSet) own.clone();
        equalsByKeys.forEach((keys, deletes) -> markEqual(keys, deletes, group, deleted, context));
        return deleted;
      }
    };
  }

  private void markEqual(
      List<MappedField> keys,
      List<Address> deletes,
      RowGroup group,
      BitSet into,
      QueryContext context) {
    ManagedView keysAlone = new ManagedView(keys, view.constants(), List.of());
    LeafReader reader = new LeafReader(file.file(), stored, keysAlone, context);
    EqualityIndex.forEachTest(
        deletes,
        keys,
        context,
        isDeleted ->
            reader.read(
                group,
                (values, row) -> {
                  if (isDeleted.test(values)) {
                    into.set(row);
                  }
                }));
  }
}

package dev.inlay.lake.binding;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.Warnings;
import dev.inlay.engine.source.ScanColumn;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.MapType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.StructType;
import dev.inlay.lake.format.Cut;
import dev.inlay.lake.format.FileColumn;
import dev.inlay.lake.layout.DataFile;
import dev.inlay.lake.layout.FileView;
import dev.inlay.lake.schema.FieldMatching;
import dev.inlay.lake.schema.Widening;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the columns of one scan in each of its files. Files that follow each other nearly always
 * have the same columns, so the last answer is kept. Used by one thread at a time.
 */
public final class ColumnBinder {
  private static final String REMEDY = "Try REFRESH, or a larger schema_files";

  private final List<Field> table;
  private final int firstKey;
  private final List<ScanColumn> wanted;
  private final Warnings warnings;

  private @Nullable List<Field> lastFields;
  private boolean lastCutsStructs;
  private List<BoundColumn> lastBound = List.of();

  /** The table's columns from {@code firstKey} on are its partition keys. */
  public ColumnBinder(List<Field> table, int firstKey, List<ScanColumn> wanted, Warnings warnings) {
    this.table = table;
    this.firstKey = firstKey;
    this.wanted = wanted;
    this.warnings = warnings;
  }

  /** One for each column of the scan. */
  public List<BoundColumn> bind(DataFile file, List<Field> fields) {
    if (!fields.equals(lastFields) || file.format().cutsStructs() != lastCutsStructs) {
      // A table format's schema is no sample, so what else a file has was dropped on purpose.
      if (!isManaged(file)) {
        warnOfUnknown(file.file().path(), "", table, fields);
      }
      lastBound = bindStored(file, fields);
      lastFields = fields;
      lastCutsStructs = file.format().cutsStructs();
    }
    List<BoundColumn> bound = new ArrayList<>(lastBound);
    for (int i = 0; i < bound.size(); i++) {
      int key = wanted.get(i).path().get(0) - firstKey;
      if (key >= 0) {
        bound.set(i, new ConstantColumn(wanted.get(i).type(), file.keys().get(key)));
      } else if (isManaged(file) && wanted.get(i).path().size() == 1) {
        FileView.Constant constant =
            file.view()
                .constant(table.get(key + firstKey).name(), bound.get(i).fileColumn() != null);
        if (constant != null) {
          bound.set(i, new ConstantColumn(wanted.get(i).type(), constant.value()));
        }
      }
    }
    return bound;
  }

  private static boolean isManaged(DataFile file) {
    return !FileView.PLAIN.equals(file.view());
  }

  private List<BoundColumn> bindStored(DataFile file, List<Field> fields) {
    int[] positions = FieldMatching.match(table, fields);
    List<BoundColumn> bound = new ArrayList<>();
    for (ScanColumn column : wanted) {
      int position = column.path().get(0);
      boolean stored = position < firstKey && positions[position] >= 0;
      bound.add(
          stored
              ? descend(file, column, positions[position], fields)
              : new ConstantColumn(column.type(), null));
    }
    return bound;
  }

  /** Follows a column's path through the structs of the table and of the file together. */
  private BoundColumn descend(DataFile file, ScanColumn column, int position, List<Field> fields) {
    List<Integer> path = new ArrayList<>(List.of(position));
    DataType wide = table.get(column.path().get(0)).type();
    DataType narrow = fields.get(position).type();
    for (int step : column.path().subList(1, column.path().size())) {
      if (!(narrow instanceof StructType stored)) {
        break;
      }
      List<Field> expected = ((StructType) wide).fields();
      int found = FieldMatching.match(expected, stored.fields())[step];
      path.add(found);
      wide = expected.get(step).type();
      narrow = found < 0 ? SimpleType.NULL : stored.fields().get(found).type();
    }
    if (narrow == SimpleType.NULL) {
      return new ConstantColumn(column.type(), null);
    }
    if (!(isManaged(file) ? Widening.holdsCutToUnit(wide, narrow) : Widening.holds(wide, narrow))) {
      throw new InlayException(
          ErrorCode.SCHEMA_CHANGED,
          "Column "
              + column.name()
              + " is "
              + wide
              + " in the table, but "
              + narrow
              + " in "
              + file.file().path()
              + ". "
              + REMEDY);
    }
    Cut cut = Cut.NONE;
    if (wide.isNested() && !wide.equals(column.type())) {
      wide = column.type();
      cut = file.format().cutsStructs() ? Cut.of(wide, narrow) : Cut.NONE;
      narrow = cut.apply(narrow);
    }
    StoredColumn stored = new StoredColumn(new FileColumn(List.copyOf(path), cut));
    return Conversion.changesNothing(narrow, wide)
        ? stored
        : new WidenedColumn(stored, narrow, wide);
  }

  /** Among a file's columns, or among the fields of the struct that {@code prefix} names. */
  private void warnOfUnknown(String file, String prefix, List<Field> expected, List<Field> fields) {
    int[] positions = FieldMatching.match(expected, fields);
    BitSet known = new BitSet();
    for (int i = 0; i < positions.length; i++) {
      if (positions[i] >= 0) {
        known.set(positions[i]);
        Field field = fields.get(positions[i]);
        if (innermost(expected.get(i).type()) instanceof StructType wide
            && innermost(field.type()) instanceof StructType stored) {
          warnOfUnknown(file, prefix + field.name() + ".", wide.fields(), stored.fields());
        }
      }
    }
    for (int unknown = known.nextClearBit(0);
        unknown < fields.size();
        unknown = known.nextClearBit(unknown + 1)) {
      warnings.add(
          file
              + " has a column "
              + prefix
              + fields.get(unknown).name()
              + " that is not in the table's schema, so it is not shown. "
              + REMEDY);
    }
  }

  private static DataType innermost(DataType type) {
    if (type instanceof ListType list) {
      return innermost(list.element());
    }
    return type instanceof MapType map ? innermost(map.value()) : type;
  }
}

package dev.inlay.lake.write;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.expression.Expression;
import dev.inlay.engine.expression.Expressions;
import dev.inlay.engine.plan.Plan;
import dev.inlay.engine.plan.SortKey;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.engine.type.Types;
import dev.inlay.lake.layout.folder.FolderNames;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Which of a query's columns go into the names of folders, and which into the files. With
 * DATE_FOLDERS, rows get their day as a further column, which is the last key.
 */
final class Partitioning {
  private static final int NONE = -1;

  private final List<Field> columns;
  private final List<Integer> hive = new ArrayList<>();
  private final List<Integer> stored = new ArrayList<>();
  private final List<List<String>> indexed;
  private final int date;

  Partitioning(List<Field> columns, WriteOptions options) {
    Columns.requireDistinct(columns);
    this.columns = columns;
    options.partitionBy().forEach(name -> hive.add(Columns.find(name, columns, "PARTITION_BY")));
    date =
        options.dateFolders() == null
            ? NONE
            : Columns.find(options.dateFolders(), columns, "DATE_FOLDERS");
    hiveKeys().forEach(Partitioning::checkKey);
    if (isDated() && !Types.isDateOrTimestamp(columns.get(date).type())) {
      throw new InlayException(
          ErrorCode.TYPE_MISMATCH,
          "DATE_FOLDERS takes a DATE or a TIMESTAMP, but the column is " + columns.get(date));
    }
    for (int column = 0; column < columns.size(); column++) {
      if (!hive.contains(column) && !isDateKey(column)) {
        stored.add(column);
      }
    }
    if (stored.isEmpty()) {
      throw invalid("Every column is a partition key, so none is left for the files");
    }
    List<String> keys = new ArrayList<>(Columns.names(hiveKeys()));
    if (isDated()) {
      refuseHidden(keys, FolderNames.DATE_KEY);
      keys.add(FolderNames.DATE_KEY);
    }
    keys.forEach(key -> refuseHidden(Columns.names(storedColumns()), key));
    options.bloom().forEach(name -> requireStored(name, "BLOOM"));
    indexed = options.index().stream().map(name -> IndexUpkeep.split(name, columns)).toList();
    for (List<String> names : indexed) {
      requireStored(names.get(0), "INDEX");
      IndexUpkeep.requireIndexable(names, columns);
    }
  }

  private void requireStored(String name, String option) {
    int column = Columns.find(name, columns, option);
    if (!stored.contains(column)) {
      throw invalid(
          option + " names '" + name + "', a partition key, which its folders prune by already");
    }
  }

  /** A folder's value wins over a column of the same name, which could then never be read. */
  static void refuseHidden(List<String> columns, String key) {
    for (String column : columns) {
      if (column.equalsIgnoreCase(key)) {
        throw invalid(
            "The folders' key "
                + key
                + " would hide the column '"
                + column
                + "'. Rename that or leave it out");
      }
    }
  }

  /** The columns of the option INDEX, each with the fields that follow it. */
  List<List<String>> indexed() {
    return indexed;
  }

  List<Field> hiveKeys() {
    return hive.stream().map(columns::get).toList();
  }

  boolean isDated() {
    return date != NONE;
  }

  /** The positions of the keys, outermost first, in the rows of {@link #keyed}. */
  List<Integer> keys() {
    return isDated() ? Stream.concat(hive.stream(), Stream.of(columns.size())).toList() : hive;
  }

  /** The positions of the columns that the files hold. */
  List<Integer> stored() {
    return stored;
  }

  List<Field> storedColumns() {
    return stored.stream().map(columns::get).toList();
  }

  Plan keyed(Plan rows, Expressions expressions) {
    if (!isDated()) {
      return rows;
    }
    List<Expression> all = new ArrayList<>();
    columns.forEach(column -> all.add(expressions.column(all.size(), column.type())));
    all.add(expressions.cast(all.get(date), SimpleType.DATE));
    return new Plan.Project(rows, all);
  }

  /** Whether rows in this order come one whole partition after another. */
  boolean isGroupedBy(List<SortKey> order) {
    Set<Integer> wanted = new HashSet<>(hive);
    if (isDated()) {
      wanted.add(date);
    }
    List<Integer> leading = order.stream().limit(wanted.size()).map(SortKey::column).toList();
    if (!wanted.equals(Set.copyOf(leading))) {
      return false;
    }
    // A time keeps the order of its days only as the last key, and where no clock is put back.
    return !isDated()
        || !(columns.get(date).type() instanceof TimestampType time)
        || (!time.zoned() && leading.get(leading.size() - 1) == date);
  }

  /** What that order says of the stored columns of one partition. */
  List<SortKey> storedOrder(List<SortKey> order) {
    return order.stream()
        .filter(key -> stored.contains(key.column()))
        .map(key -> new SortKey(stored.indexOf(key.column()), key.descending(), key.nullsFirst()))
        .toList();
  }

  /** Whether the date's column is the very one that the folders give back. */
  private boolean isDateKey(int column) {
    return column == date
        && columns.get(date).type() == SimpleType.DATE
        && columns.get(date).name().equalsIgnoreCase(FolderNames.DATE_KEY);
  }

  static void checkKey(Field key) {
    if (key.name().isEmpty()) {
      throw invalid("A partition key needs a name");
    }
    if (key.type().isNested()) {
      throw new InlayException(
          ErrorCode.TYPE_MISMATCH,
          "PARTITION_BY takes no list, map or struct, but the column is " + key);
    }
  }

  private static InlayException invalid(String message) {
    return new InlayException(ErrorCode.INVALID_ARGUMENT, message);
  }
}

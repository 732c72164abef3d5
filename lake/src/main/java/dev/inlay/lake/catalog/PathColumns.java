package dev.inlay.lake.catalog;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.lake.format.FormatChoice;
import dev.inlay.lake.layout.FileColumnLayout;
import dev.inlay.lake.layout.KeylessLayout;
import dev.inlay.lake.layout.Layout;
import dev.inlay.lake.layout.Survey;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies DuckDB's options {@code hive_partitioning} and {@code filename} to a table. */
final class PathColumns {
  private static final Field FILENAME = new Field("filename", SimpleType.VARCHAR);

  private PathColumns() {}

  static Survey choose(Survey survey, @Nullable FormatChoice format) {
    if (format == null) {
      return survey;
    }
    Survey keyed = format.flag("hive_partitioning", true) ? survey : KeylessLayout.of(survey);
    return format.flag("filename", false) ? FileColumnLayout.of(keyed, FILENAME) : keyed;
  }

  /** A file's columns, without those that a folder overrides. The path may override none. */
  static List<Field> stored(List<Field> fields, String file, Layout layout) {
    List<Field> columns = new ArrayList<>(fields);
    if (layout instanceof FileColumnLayout named && remove(named.column(), columns)) {
      throw new InlayException(
          ErrorCode.INVALID_ARGUMENT,
          file + " has a column filename already. Select the hidden column _file instead");
    }
    layout.partitionKeys().forEach(key -> remove(key, columns));
    return columns;
  }

  private static boolean remove(Field key, List<Field> columns) {
    return columns.removeIf(column -> column.name().equalsIgnoreCase(key.name()));
  }
}

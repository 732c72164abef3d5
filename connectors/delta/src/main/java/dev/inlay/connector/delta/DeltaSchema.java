package dev.inlay.connector.delta;

import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.function.cast.ValueParser;
import dev.inlay.engine.source.ScanColumn;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.Representation;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.layout.FileView;
import dev.inlay.lake.managed.MappedField;
import dev.inlay.lake.storage.Folder;
import io.delta.kernel.internal.actions.Metadata;
import io.delta.kernel.internal.actions.Protocol;
import io.delta.kernel.internal.util.VectorUtils;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The columns of a version, and those of them by which it is partitioned. */
record DeltaSchema(List<MappedField> columns, List<MappedField> partitionColumns) {
  private static final Pattern ESCAPED_BYTES = Pattern.compile("(?:\\\\u00\\p{XDigit}{2})++");

  static DeltaSchema of(Folder table, Protocol protocol, Metadata metadata) {
    String mapping =
        Features.mayMapColumns(protocol)
            ? metadata.getConfiguration().get("delta.columnMapping.mode")
            : null;
    List<MappedField> columns =
        new SchemaReader(table, mapping == null ? "none" : mapping.toLowerCase(Locale.ROOT))
            .read(metadata.getSchemaString());
    List<String> names = VectorUtils.toJavaList(metadata.getPartitionColumns());
    return new DeltaSchema(columns, names.stream().map(name -> named(name, columns)).toList());
  }

  /** The physical names on the way to a column, by which statistics know it. */
  List<String> physicalPath(ScanColumn column) {
    List<String> names = new ArrayList<>();
    List<MappedField> level = columns;
    for (int position : column.path()) {
      names.add(level.get(position).storedNames().get(0));
      level = level.get(position).parts();
    }
    return names;
  }

  /** From a file's {@code partitionValues}. */
  List<FileView.Constant> partition(Map<String, String> texts) {
    Map<String, String> inAnyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    inAnyCase.putAll(texts);
    List<FileView.Constant> values = new ArrayList<>();
    for (MappedField column : partitionColumns) {
      String text = inAnyCase.get(column.storedNames().get(0));
      values.add(
          new FileView.Constant(
              column.name(), text == null || text.isEmpty() ? null : value(text, column)));
    }
    return values;
  }

  private static Object value(String text, MappedField column) {
    if (column.type() == SimpleType.VARBINARY && ESCAPED_BYTES.matcher(text).matches()) {
      // delta-rs escapes each byte, and then JSON escapes the backslashes.
      return new Bytes(HexFormat.of().parseHex(text.replace("\\u00", "")));
    }
    if (column.type().representation() == Representation.BYTES) {
      return Bytes.utf8(text);
    }
    try {
      return ValueParser.parse(text, column.type(), ZoneOffset.UTC);
    } catch (InlayException e) {
      throw new Malformed("in the partition column " + column.name() + ": " + e.getMessage());
    }
  }

  private static MappedField named(String name, List<MappedField> columns) {
    return columns.stream()
        .filter(column -> column.name().equalsIgnoreCase(name) && !column.type().isNested())
        .findFirst()
        .orElseThrow(() -> new Malformed("the partition column " + name + " is no plain column"));
  }
}

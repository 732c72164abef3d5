package dev.inlay.connector.delta.kernel;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.inlay.engine.condition.Range;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.MapType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.StructType;
import dev.inlay.engine.type.ValueText;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.fetch.Fetcher;
import dev.inlay.lake.fetch.PlannedReader;
import dev.inlay.lake.format.ColumnReader;
import dev.inlay.lake.format.FileColumn;
import dev.inlay.lake.format.FileContents;
import dev.inlay.lake.format.OpenRowGroup;
import dev.inlay.lake.format.RowGroup;
import dev.inlay.lake.format.Selection;
import dev.inlay.lake.parquet.ParquetFormat;
import dev.inlay.lake.storage.LazyRangeReader;
import dev.inlay.lake.storage.StoredFile;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The actions of a checkpoint, of a part of one or of a sidecar, in Parquet. */
final class ParquetActions implements Actions {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
  private static final String STATS = "stats";
  private static final String STATS_AS_STRUCT = "stats_parsed";
  private static final List<String> KINDS =
      List.of("add", "remove", "metaData", "protocol", "sidecar");

  private final StoredFile file;
  private final QueryContext context;
  private final List<Field> stored;
  private final Iterator<RowGroup> groups;
  private final List<Part> parts = new ArrayList<>();
  private @Nullable Group group;

  /** One field of one kind of action. */
  private record Part(String kind, String name, FileColumn column, DataType type) {}

  /** It reads, of each kind of action, the fields with these names. */
  ParquetActions(StoredFile file, Map<String, List<String>> wanted, QueryContext context) {
    FileContents contents = ParquetFormat.INSTANCE.describe(file, context);
    this.file = file;
    this.context = context;
    this.stored = contents.fields();
    this.groups = contents.rowGroups().iterator();
    if (stored.stream().map(Field::name).noneMatch(KINDS::contains)) {
      throw new InlayException(
          ErrorCode.CORRUPT_FILE, file.path() + " is corrupt: it has no column of actions");
    }
    wanted.forEach((kind, names) -> names.forEach(name -> want(kind, name)));
    if (wanted.containsKey("add") && contents.rowGroups().stream().anyMatch(this::lacksJsonStats)) {
      want("add", STATS_AS_STRUCT);
    }
  }

  @Override
  public List<ObjectNode> next() {
    List<ObjectNode> actions = new ArrayList<>();
    while (actions.isEmpty() && !parts.isEmpty()) {
      context.cancellation().check();
      if (group == null || group.isRead()) {
        close();
        if (!groups.hasNext()) {
          break;
        }
        group = new Group(groups.next());
      }
      group.read(actions);
    }
    return actions;
  }

  @Override
  public void close() {
    if (group != null) {
      group.close();
      group = null;
    }
  }

  private void want(String kind, String name) {
    FileColumn column = FileColumn.named(List.of(kind, name), stored);
    if (column != null) {
      parts.add(new Part(kind, name, column, column.type(stored)));
    }
  }

  private boolean lacksJsonStats(RowGroup rows) {
    FileColumn stats = FileColumn.named(List.of("add", STATS), stored);
    FileColumn path = FileColumn.named(List.of("add", "path"), stored);
    return stats == null
        || path == null
        || rows.facts(stats).nullCount() != rows.facts(path).nullCount();
  }

  private static void put(ObjectNode action, Part part, Object value) {
    ObjectNode fields = action.withObjectProperty(part.kind());
    if (!part.name().equals(STATS_AS_STRUCT)) {
      fields.set(part.name(), toJson(value, part.type()));
    } else if (!fields.has(STATS)) {
      fields.put(STATS, ValueText.json(value, part.type(), ZoneOffset.UTC));
    }
  }

  private static JsonNode toJson(@Nullable Object value, DataType type) {
    if (value == null) {
      return NODES.nullNode();
    }
    if (type instanceof ListType list) {
      ArrayNode array = NODES.arrayNode();
      ((List<?>) value).forEach(element -> array.add(toJson(element, list.element())));
      return array;
    }
    if (type instanceof MapType map) {
      ObjectNode object = NODES.objectNode();
      for (Object entry : (List<?>) value) {
        List<?> pair = (List<?>) entry;
        object.set(String.valueOf(pair.get(0)), toJson(pair.get(1), map.value()));
      }
      return object;
    }
    if (type instanceof StructType struct) {
      ObjectNode object = NODES.objectNode();
      Iterator<?> values = ((List<?>) value).iterator();
      struct.fields().forEach(each -> object.set(each.name(), toJson(values.next(), each.type())));
      return object;
    }
    if (value instanceof Long number) {
      return type == SimpleType.BOOLEAN ? NODES.booleanNode(number != 0) : NODES.numberNode(number);
    }
    return NODES.textNode(value.toString());
  }

  /** A row group that is being read. */
  private final class Group {
    private final long rows;
    private final Fetcher fetcher = new Fetcher(context.stoppable());
    private final OpenRowGroup open;
    private final Map<Part, ColumnReader> readers = new HashMap<>();
    private long position;

    Group(RowGroup source) {
      rows = source.rows();
      PlannedReader remote = file.storage().isRemote() ? fetcher.reader(file) : null;
      open = source.open(remote == null ? new LazyRangeReader(file, context) : remote, context);
      if (remote != null) {
        for (Part part : parts) {
          open.dataBytes(part.column(), List.of(new Range(0L, true, rows, false)))
              .forEach(bytes -> remote.plan(bytes, 1));
        }
      }
    }

    boolean isRead() {
      return position == rows;
    }

    /** A row holds an action of a kind if any of that kind's fields has a value. */
    void read(List<ObjectNode> into) {
      Selection batch =
          new Selection(position, null, (int) Math.min(Batch.MAX_ROWS, rows - position));
      position += batch.count();
      ObjectNode[] actions = new ObjectNode[batch.count()];
      for (Part part : parts) {
        Vector values = readers.computeIfAbsent(part, key -> open.reader(key.column())).read(batch);
        for (int row = 0; row < actions.length; row++) {
          Object value = values.get(row);
          if (value != null) {
            actions[row] = Objects.requireNonNullElseGet(actions[row], NODES::objectNode);
            put(actions[row], part, value);
          }
        }
      }
      Arrays.stream(actions).filter(Objects::nonNull).forEach(into::add);
    }

    void close() {
      open.close();
      fetcher.close();
    }
  }
}

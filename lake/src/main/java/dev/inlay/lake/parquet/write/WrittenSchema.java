package dev.inlay.lake.parquet.write;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.plan.SortKey;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.MapType;
import dev.inlay.engine.type.StructType;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.parquet.schema.Node;
import dev.inlay.lake.parquet.schema.SchemaReader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.SortingColumn;
import org.jspecify.annotations.Nullable;

/** The Parquet schema of a file to be written. Any number of writers may share one. */
public final class WrittenSchema {
  private final List<SchemaElement> elements;
  private final List<Field> fields;
  private final boolean isFixed;
  private final List<WrittenLeaf> leaves = new ArrayList<>();

  private WrittenSchema(List<SchemaElement> elements, @Nullable List<Field> given) {
    Node.Struct root = SchemaReader.read(elements);
    this.elements = List.copyOf(elements);
    this.isFixed = given == null;
    this.fields = given == null ? root.type().fields() : List.copyOf(given);
    List<Stored> stored = new ArrayList<>();
    findLeaves(0, List.of(), stored);
    addLeaves(root, new StructType(fields), List.of(), stored);
  }

  private record Stored(int element, List<String> path) {}

  /** The usual Parquet types for some columns, all of which may hold NULL. */
  public static WrittenSchema of(List<Field> columns) {
    return withinLimits(() -> new WrittenSchema(TypeMapping.elements(columns), columns));
  }

  /** With field ids. A TIME is stored in microseconds, and a timestamp never as an INT96. */
  public static WrittenSchema numbered(List<NumberedField> columns) {
    return withinLimits(() -> new WrittenSchema(Numbering.elements(columns), null));
  }

  private static WrittenSchema withinLimits(Supplier<WrittenSchema> schema) {
    try {
      return schema.get();
    } catch (InlayException e) {
      throw e.code() == ErrorCode.LIMIT_EXCEEDED
          ? new InlayException(e.code(), "Cannot write Parquet: " + e.getMessage(), e)
          : e;
    } catch (Malformed e) {
      throw new InlayException(
          ErrorCode.LIMIT_EXCEEDED, "Cannot write Parquet: " + e.getMessage(), e);
    }
  }

  /** A file's own schema. Batches then have the types that the reader gives for that file. */
  public static WrittenSchema like(List<SchemaElement> elements) {
    for (SchemaElement element : elements) {
      if (element.isSetLogicalType() && !isKnown(element.getLogicalType())) {
        throw new InlayException(
            ErrorCode.UNSUPPORTED,
            "Column "
                + element.getName()
                + " has a logical type from a later version of Parquet, which Inlay cannot write");
      }
    }
    return new WrittenSchema(elements, null);
  }

  /** Thrift keeps nothing of a union's member that it has not heard of. */
  private static boolean isKnown(LogicalType type) {
    return type.isSet()
        && (!type.isSetTIME() || type.getTIME().getUnit().isSet())
        && (!type.isSetTIMESTAMP() || type.getTIMESTAMP().getUnit().isSet());
  }

  /** The columns of the batches. */
  public List<Field> fields() {
    return fields;
  }

  /** The columns that the reader will find, in which an interval is binary. */
  public List<Field> fieldsAsRead() {
    return SchemaReader.read(elements).type().fields();
  }

  /** The footer's schema, with the types that the leaves have come to have. */
  List<SchemaElement> elements(List<WrittenLeaf> written) {
    List<SchemaElement> all = new ArrayList<>(elements);
    written.forEach(leaf -> all.set(leaf.position(), leaf.element()));
    return all;
  }

  List<WrittenLeaf> leaves() {
    return leaves;
  }

  /** As much of an order as a footer can state: it ends before the first nested column. */
  List<SortingColumn> sortingColumns(List<SortKey> order) {
    List<SortingColumn> columns = new ArrayList<>();
    for (SortKey key : order) {
      WrittenLeaf leaf =
          leaves.stream().filter(each -> each.column() == key.column()).findFirst().orElseThrow();
      if (fields.get(key.column()).type().isNested() || leaf.isInterval()) {
        break;
      }
      columns.add(new SortingColumn(leaf.node().index(), key.descending(), key.nullsFirst()));
    }
    return columns;
  }

  /** Walks the children of the group at a position, and returns the position after them. */
  private int findLeaves(int group, List<String> path, List<Stored> found) {
    int next = group + 1;
    for (int i = 0; i < elements.get(group).getNum_children(); i++) {
      SchemaElement child = elements.get(next);
      List<String> below = append(path, child.getName());
      if (child.getNum_children() == 0 && child.isSetType()) {
        found.add(new Stored(next, below));
      }
      next = findLeaves(next, below, found);
    }
    return next;
  }

  private void addLeaves(
      Node node, DataType type, List<WrittenLeaf.Step> steps, List<Stored> stored) {
    if (node instanceof Node.Struct struct) {
      for (int i = 0; i < struct.fields().size(); i++) {
        addLeaves(
            struct.fields().get(i),
            ((StructType) type).fields().get(i).type(),
            append(steps, new WrittenLeaf.Step(node.levels(), i)),
            stored);
      }
    } else if (node instanceof Node.Repeated list) {
      DataType element = type instanceof MapType map ? map.entry() : ((ListType) type).element();
      addLeaves(
          list.element(),
          element,
          append(steps, new WrittenLeaf.Step(node.levels(), WrittenLeaf.Step.ELEMENTS)),
          stored);
    } else {
      Stored place = stored.get(leaves.size());
      leaves.add(
          new WrittenLeaf(
              (Node.Leaf) node,
              type,
              elements.get(place.element()),
              place.element(),
              place.path(),
              steps,
              !isFixed && type == TimestampType.NANOS));
    }
  }

  private static <T> List<T> append(List<T> list, T last) {
    return Stream.concat(list.stream(), Stream.of(last)).toList();
  }
}

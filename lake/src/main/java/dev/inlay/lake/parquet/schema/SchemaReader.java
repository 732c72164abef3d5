package dev.inlay.lake.parquet.schema;

import dev.inlay.engine.error.Limit;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.MapType;
import dev.inlay.engine.type.StructType;
import dev.inlay.lake.bytes.Allowance;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.parquet.schema.Node.Leaf;
import dev.inlay.lake.parquet.schema.Node.Repeated;
import dev.inlay.lake.parquet.schema.Node.Struct;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;

/**
 * Turns a footer's flat list of schema elements into a tree of {@link Node}s, by the backward
 * compatibility rules for lists and maps in the format's LogicalTypes.md.
 */
public final class SchemaReader {
  private final Iterator<SchemaElement> elements;
  private final Allowance memory = Allowance.ofHeap();
  private long pathBytes;
  private int leafCount;

  /** An element with its children. A group with no leaf below it holds no data, and is left out. */
  private record Tree(SchemaElement element, String path, int leafIndex, List<Tree> children) {
    boolean isLeaf() {
      return leafIndex >= 0;
    }

    boolean is(FieldRepetitionType repetition) {
      return element.getRepetition_type() == repetition;
    }

    boolean hasOneRepeatedChild() {
      return children.size() == 1 && children.get(0).is(FieldRepetitionType.REPEATED);
    }
  }

  private SchemaReader(List<SchemaElement> elements) {
    this.elements = elements.iterator();
  }

  /** The file's columns, as the fields of one struct. */
  public static Struct read(List<SchemaElement> elements) {
    SchemaReader reader = new SchemaReader(elements);
    SchemaElement root = reader.next();
    return struct(new Tree(root, "", -1, reader.children(root, "", 0)), Levels.ROOT);
  }

  private SchemaElement next() {
    Malformed.require(elements.hasNext(), "the schema ends before its columns do");
    return elements.next();
  }

  private List<Tree> children(SchemaElement parent, String prefix, int depth) {
    Limit.NESTING_DEPTH.check(depth + 1L, "the schema");
    List<Tree> children = new ArrayList<>();
    for (int i = 0; i < parent.getNum_children(); i++) {
      SchemaElement child = next();
      String path = prefix + child.getName();
      // A group's name is repeated in every path below it.
      pathBytes += (long) Character.BYTES * path.length();
      memory.check(pathBytes, "the schema");
      if (child.getNum_children() == 0 && child.isSetType()) {
        Limit.COLUMNS.check(leafCount + 1L, "the schema");
        children.add(new Tree(child, path, leafCount++, List.of()));
      } else {
        List<Tree> below = children(child, path + ".", depth + 1);
        if (!below.isEmpty()) {
          children.add(new Tree(child, path, -1, below));
        }
      }
    }
    return children;
  }

  /**
   * A field with its repetition applied. One that repeats outside a LIST is a list all the same.
   */
  private static Node field(Tree tree, Levels parent) {
    if (tree.is(FieldRepetitionType.REPEATED)) {
      return list(value(tree, parent.repeated()), parent);
    }
    return value(tree, tree.is(FieldRepetitionType.OPTIONAL) ? parent.optional() : parent);
  }

  private static Node value(Tree tree, Levels levels) {
    if (tree.isLeaf()) {
      return leaf(tree, levels);
    }
    if (tree.hasOneRepeatedChild() && isMap(tree.element())) {
      return map(tree.children().get(0), levels);
    }
    if (tree.hasOneRepeatedChild() && isList(tree.element())) {
      Tree repeated = tree.children().get(0);
      Node element =
          isElementItself(repeated, tree)
              ? value(repeated, levels.repeated())
              : field(repeated.children().get(0), levels.repeated());
      return list(element, levels);
    }
    return struct(tree, levels);
  }

  /** Whether a list has the two levels that early writers used, and not the standard three. */
  private static boolean isElementItself(Tree repeated, Tree list) {
    String name = repeated.element().getName();
    return repeated.children().size() != 1
        || repeated.hasOneRepeatedChild()
        || name.equals("array")
        || name.equals(list.element().getName() + "_tuple");
  }

  private static Node map(Tree entry, Levels levels) {
    if (entry.children().size() == 1) {
      // A map without values is the list of its keys.
      return list(field(entry.children().get(0), levels.repeated()), levels);
    }
    if (entry.children().size() != 2) {
      return list(value(entry, levels.repeated()), levels);
    }
    Struct pair = struct(entry, levels.repeated());
    return new Repeated(
        new MapType(pair.fields().get(0).type(), pair.fields().get(1).type()), pair, levels);
  }

  private static Node list(Node element, Levels levels) {
    return new Repeated(new ListType(element.type()), element, levels);
  }

  private static Struct struct(Tree tree, Levels levels) {
    List<Node> nodes = new ArrayList<>();
    List<Field> fields = new ArrayList<>();
    for (Tree child : tree.children()) {
      Node node = field(child, levels);
      nodes.add(node);
      fields.add(new Field(child.element().getName(), node.type()));
    }
    List<Integer> ids =
        tree.children().stream()
            .map(child -> child.element().isSetField_id() ? child.element().getField_id() : -1)
            .toList();
    return new Struct(new StructType(fields), List.copyOf(nodes), ids, levels);
  }

  private static Leaf leaf(Tree tree, Levels levels) {
    SchemaElement element = tree.element();
    int width =
        switch (element.getType()) {
          case BOOLEAN, BYTE_ARRAY -> 0;
          case INT32, FLOAT -> Integer.BYTES;
          case INT64, DOUBLE -> Long.BYTES;
          case INT96 -> Long.BYTES + Integer.BYTES;
          case FIXED_LEN_BYTE_ARRAY -> element.getType_length();
        };
    Malformed.require(width >= 0, "a column has a negative length");
    return new Leaf(
        tree.leafIndex(), tree.path(), element.getType(), width, Meanings.of(element), levels);
  }

  private static boolean isList(SchemaElement group) {
    return group.getConverted_type() == ConvertedType.LIST
        || (group.isSetLogicalType() && group.getLogicalType().isSetLIST());
  }

  private static boolean isMap(SchemaElement group) {
    return group.getConverted_type() == ConvertedType.MAP
        || group.getConverted_type() == ConvertedType.MAP_KEY_VALUE
        || (group.isSetLogicalType() && group.getLogicalType().isSetMAP());
  }
}

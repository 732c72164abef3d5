package dev.inlay.lake.parquet.column;

import dev.inlay.engine.vector.ListVector;
import dev.inlay.engine.vector.StructVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.format.ColumnReader;
import dev.inlay.lake.format.Selection;
import dev.inlay.lake.parquet.schema.Levels;
import dev.inlay.lake.parquet.schema.Node;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads a list, map or struct. Every leaf below a node carries that node's shape in its levels, so
 * each node is built from the levels of its first leaf, in one pass.
 */
public final class NestedColumnReader implements ColumnReader {
  /** With at most one row in this many selected, skipping the others beats decoding them all. */
  private static final int SPARSE = 8;

  private final Node root;
  private final List<EntryReader> leaves;

  /** A vector, and the levels of the first leaf below it. */
  private record Built(Vector vector, Entries entries) {}

  /** {@code chunks} has a reader for each leaf of the node, in order. */
  public NestedColumnReader(Node root, List<ChunkReader> chunks) {
    this.root = root;
    this.leaves = chunks.stream().map(EntryReader::new).toList();
  }

  @Override
  public Vector read(Selection selection) {
    int count = selection.count();
    long first = selection.row(0);
    int span = (int) (selection.row(count - 1) + 1 - first);
    if (count <= span / SPARSE) {
      return build(root, leaves.iterator(), reader -> reader.read(selection)).vector();
    }
    Selection whole = new Selection(first, null, span);
    Vector all = build(root, leaves.iterator(), reader -> reader.read(whole)).vector();
    int[] positions = selection.positions(0, count);
    return positions == null ? all : all.take(positions, count);
  }

  private static Built build(
      Node node, Iterator<EntryReader> leaves, Function<EntryReader, Entries> read) {
    if (node instanceof Node.Repeated list) {
      Built elements = build(list.element(), leaves, read);
      return new Built(list(list, elements), elements.entries());
    }
    if (node instanceof Node.Struct struct) {
      List<Built> fields = new ArrayList<>();
      for (Node field : struct.fields()) {
        fields.add(build(field, leaves, read));
      }
      return new Built(struct(struct, fields), fields.get(0).entries());
    }
    EntryReader reader = leaves.next();
    Entries entries = read.apply(reader);
    int size = size(node.levels(), entries);
    boolean[] nulls = size == entries.values().size() ? null : nulls(node.levels(), entries, size);
    Malformed.require(
        size >= entries.values().size() && (nulls != null || size == entries.values().size()),
        "a level is out of range");
    return new Built(
        nulls == null ? entries.values() : reader.chunk().spread(entries.values(), nulls), entries);
  }

  private static Vector struct(Node.Struct struct, List<Built> fields) {
    int size = fields.get(0).vector().size();
    Malformed.require(
        fields.stream().allMatch(field -> field.vector().size() == size),
        "the fields of a struct differ in length");
    return new StructVector(
        fields.stream().map(Built::vector).toList(),
        nulls(struct.levels(), fields.get(0).entries(), size),
        size);
  }

  private static Vector list(Node.Repeated list, Built elements) {
    Entries entries = elements.entries();
    Levels outer = list.levels();
    Levels inner = list.element().levels();
    int size = size(outer, entries);
    int[] offsets = new int[size + 1];
    int lists = 0;
    int count = 0;
    for (int i = 0; i < entries.count(); i++) {
      int repetition = entries.repetitions()[i];
      int definition = entries.definitions()[i];
      lists += outer.starts(repetition, definition) ? 1 : 0;
      count += inner.starts(repetition, definition) ? 1 : 0;
      offsets[lists] = count;
    }
    return new ListVector(offsets, elements.vector(), nulls(outer, entries, size), size);
  }

  private static int size(Levels levels, Entries entries) {
    int size = 0;
    for (int i = 0; i < entries.count(); i++) {
      size += levels.starts(entries.repetitions()[i], entries.definitions()[i]) ? 1 : 0;
    }
    return size;
  }

  private static boolean @Nullable [] nulls(Levels levels, Entries entries, int size) {
    if (levels.defined() == levels.present()) {
      return null;
    }
    boolean[] nulls = new boolean[size];
    boolean any = false;
    int row = 0;
    for (int i = 0; i < entries.count(); i++) {
      if (levels.starts(entries.repetitions()[i], entries.definitions()[i])) {
        nulls[row] = entries.definitions()[i] < levels.defined();
        any |= nulls[row++];
      }
    }
    return any ? nulls : null;
  }
}

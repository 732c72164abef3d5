package dev.inlay.lake.parquet.schema;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.StructType;
import dev.inlay.lake.format.Cut;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.Type;

/** A column or part of one, with the legacy shapes of lists and maps already resolved. */
public sealed interface Node {
  DataType type();

  Levels levels();

  /** The leaves at or below this node, in the file's order. There is at least one. */
  List<Leaf> leaves();

  /** The node without the fields that a cut leaves out. */
  default Node cut(Cut cut) {
    if (cut.keepsAll()) {
      return this;
    }
    if (this instanceof Repeated list) {
      return new Repeated(cut.apply(type()), list.element().cut(cut.inner().get(0)), levels());
    }
    Struct struct = (Struct) this;
    List<Node> kept = new ArrayList<>();
    for (int i = 0; i < cut.positions().size(); i++) {
      kept.add(struct.fields().get(cut.positions().get(i)).cut(cut.inner().get(i)));
    }
    List<Integer> ids = cut.positions().stream().map(struct.ids()::get).toList();
    return new Struct((StructType) cut.apply(type()), kept, ids, levels());
  }

  /**
   * The values of one column chunk in each row group.
   *
   * @param index the position of its chunks among a row group's
   * @param name the whole path, for messages
   * @param width the bytes of one stored value; zero for booleans and where it varies
   */
  record Leaf(int index, String name, Type physical, int width, Meaning meaning, Levels levels)
      implements Node {
    @Override
    public DataType type() {
      return meaning.type();
    }

    @Override
    public List<Leaf> leaves() {
      return List.of(this);
    }
  }

  /** Named fields, each with its field id or -1. */
  record Struct(StructType type, List<Node> fields, List<Integer> ids, Levels levels)
      implements Node {
    @Override
    public List<Leaf> leaves() {
      return fields.stream().flatMap(field -> field.leaves().stream()).toList();
    }
  }

  /** A list, or a map whose elements are its entries. */
  record Repeated(DataType type, Node element, Levels levels) implements Node {
    @Override
    public List<Leaf> leaves() {
      return element.leaves();
    }
  }
}

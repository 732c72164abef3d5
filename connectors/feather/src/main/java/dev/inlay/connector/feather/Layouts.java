package dev.inlay.connector.feather;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.connector.feather.Layout.Coding;
import dev.inlay.connector.feather.Layout.Kind;
import dev.inlay.connector.feather.Layout.Opener;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.error.Limit;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.MapType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.StructType;
import dev.inlay.lake.bytes.Allowance;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.format.FileColumn;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.arrow.flatbuf.DictionaryEncoding;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.FixedSizeList;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Type;
import org.apache.arrow.flatbuf.Union;
import org.apache.arrow.flatbuf.UnionMode;
import org.jspecify.annotations.Nullable;

/** A file's schema: the layout of each column, and where it lies in a batch. */
final class Layouts {
  private static final long BYTES_PER_FIELD = 400;

  private final List<Field> fields = new ArrayList<>();
  private final List<Layout> columns = new ArrayList<>();
  private final Map<Long, Coding> codings = new HashMap<>();
  private Slot next = Slot.FIRST;
  private int leaves;

  /** Fields may share their parts, so a short schema can stand for a huge one. */
  private long bytes;

  Layouts(Schema schema) {
    if (schema.endianness() != Endianness.Little) {
      throw new InlayException(ErrorCode.UNSUPPORTED, "Inlay does not read big-endian Arrow files");
    }
    for (int i = 0; i < Message.count(schema.fieldsLength(), Integer.BYTES, schema); i++) {
      SchemaField field = new SchemaField(schema.fields(i));
      Layout column = layout(field, 1);
      columns.add(column);
      fields.add(new Field(field.name(), column.type()));
    }
  }

  /** Whether text of the metadata is this. It is not decoded, since it may be long. */
  static boolean says(@Nullable ByteBuffer text, String expected) {
    return ByteBuffer.wrap(expected.getBytes(UTF_8)).equals(text);
  }

  List<Field> fields() {
    return fields;
  }

  Layout of(FileColumn column) {
    List<Integer> path = column.path();
    return columns.get(path.get(0)).field(path.subList(1, path.size()));
  }

  void check(StoredBatch batch) {
    StoredBatch.Entries entries = batch.entries();
    if (entries == null) {
      batch.check(columns, next);
      return;
    }
    Coding coding = codings.get(entries.dictionary());
    if (coding == null) {
      throw new Malformed("a dictionary belongs to no column");
    }
    batch.check(List.of(coding.values()), coding.end());
  }

  long retainedBytes() {
    return bytes;
  }

  private Layout layout(SchemaField field, int depth) {
    Limit.NESTING_DEPTH.check(depth, "the schema");
    bytes += BYTES_PER_FIELD + field.weight();
    Allowance.ofHeap().check(2 * bytes, "the schema");
    DictionaryEncoding dictionary = field.stored().dictionary();
    return dictionary == null ? values(field, depth) : coded(field, dictionary, depth);
  }

  private Layout coded(SchemaField field, DictionaryEncoding dictionary, int depth) {
    Slot slot = next;
    next = Slot.FIRST;
    Coding coding = new Coding(dictionary.id(), values(field, depth), next);
    next = slot.after(Kind.FIXED);
    Coding shared = codings.putIfAbsent(coding.id(), coding);
    Malformed.require(
        shared == null
            || (shared.end().equals(coding.end())
                && shared.values().type().equals(coding.values().type())),
        "two columns of different types share a dictionary");
    Int index = dictionary.indexType();
    Integers ids = index == null ? Integers.INT32 : Integers.of(index);
    Coding used = shared == null ? coding : shared;
    return new Layout(
        used.values().type(),
        Kind.FIXED,
        slot,
        List.of(),
        array -> Dictionaries.decoder(array, ids, used),
        used);
  }

  private Layout values(SchemaField field, int depth) {
    return switch (field.stored().typeType()) {
      case Type.List -> list(field, Kind.LIST, Lists.withOffsets(Integers.INT32), depth);
      case Type.LargeList -> list(field, Kind.LIST, Lists.withOffsets(Integers.INT64), depth);
      case Type.ListView -> list(field, Kind.LIST_VIEW, Lists.withSizes(Integers.INT32), depth);
      case Type.LargeListView ->
          list(field, Kind.LIST_VIEW, Lists.withSizes(Integers.INT64), depth);
      case Type.FixedSizeList ->
          list(
              field,
              Kind.FIXED_LIST,
              Lists.ofSize(field.type(new FixedSizeList()).listSize()),
              depth);
      case Type.Map -> map(field, depth);
      case Type.Struct_ -> struct(field, Kind.STRUCT, Structs::plain, depth);
      case Type.Union -> union(field, depth);
      case Type.RunEndEncoded -> runs(field, depth);
      default -> {
        Limit.COLUMNS.check(++leaves, "the schema");
        Scalar scalar = Scalar.of(field);
        yield new Layout(
            scalar.type(), scalar.kind(), take(scalar.kind()), List.of(), scalar.opener(), null);
      }
    };
  }

  private Layout list(SchemaField field, Kind kind, Opener opener, int depth) {
    Slot slot = take(kind);
    Layout element = layout(field.children(1).get(0), depth + 2);
    return new Layout(new ListType(element.type()), kind, slot, List.of(element), opener, null);
  }

  private Layout map(SchemaField field, int depth) {
    Slot slot = take(Kind.LIST);
    Layout entry = layout(field.children(1).get(0), depth + 1);
    List<Layout> pair = entry.children();
    Malformed.require(
        entry.kind() == Kind.STRUCT && pair.size() == 2, "a map's entries are not pairs");
    DataType type = new MapType(pair.get(0).type(), pair.get(1).type());
    return new Layout(type, Kind.LIST, slot, List.of(entry), Lists::maps, null);
  }

  /** One without fields has no SQL type, and is always NULL. */
  private Layout struct(SchemaField field, Kind kind, Opener opener, int depth) {
    Slot slot = take(kind);
    List<Layout> children = new ArrayList<>();
    List<Field> members = new ArrayList<>();
    for (SchemaField child : field.children()) {
      Layout member = layout(child, depth + 1);
      children.add(member);
      members.add(new Field(child.name(), member.type()));
    }
    if (children.isEmpty()) {
      Limit.COLUMNS.check(++leaves, "the schema");
      return new Layout(SimpleType.NULL, kind, slot, children, Scalar.NULL.opener(), null);
    }
    return new Layout(new StructType(members), kind, slot, children, opener, null);
  }

  private Layout union(SchemaField field, int depth) {
    Union union = field.type(new Union());
    int members = field.children().size();
    int[] memberOfId = new int[Byte.MAX_VALUE + 1];
    Arrays.fill(memberOfId, -1);
    Malformed.require(
        union.typeIdsLength() == 0 || union.typeIdsLength() == members, "a union lacks type ids");
    for (int member = 0; member < members; member++) {
      int id = union.typeIdsLength() == 0 ? member : union.typeIds(member);
      Malformed.require(
          id >= 0 && id < memberOfId.length && memberOfId[id] < 0, "a union has a wrong type id");
      memberOfId[id] = member;
    }
    Kind kind = union.mode() == UnionMode.Dense ? Kind.DENSE_UNION : Kind.SPARSE_UNION;
    return struct(field, kind, array -> Structs.union(array, memberOfId), depth);
  }

  private Layout runs(SchemaField field, int depth) {
    Slot slot = take(Kind.RUNS);
    List<SchemaField> parts = field.children(2);
    Malformed.require(
        parts.get(0).stored().typeType() == Type.Int && parts.get(0).stored().dictionary() == null,
        "the ends of runs are not integers");
    Integers ends = Integers.of(parts.get(0).type(new Int()));
    List<Layout> children =
        List.of(layout(parts.get(0), depth + 1), layout(parts.get(1), depth + 1));
    return new Layout(
        children.get(1).type(), Kind.RUNS, slot, children, array -> new Runs(array, ends), null);
  }

  private Slot take(Kind kind) {
    Slot slot = next;
    next = slot.after(kind);
    return slot;
  }
}

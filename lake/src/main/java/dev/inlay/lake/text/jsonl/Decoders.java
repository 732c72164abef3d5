package dev.inlay.lake.text.jsonl;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.MapType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.StructType;
import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.ListVector;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.StructVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.text.Chunk;
import dev.inlay.lake.text.value.Converter;
import dev.inlay.lake.text.value.Unfit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;

/** Makes the decoders of one chunk. Nested values are taken apart a level at a time. */
final class Decoders {
  /** The depth of a value that has been checked no longer matters. */
  private static final int CHECKED = 0;

  private final JsonScanner json;
  private final byte[] data;
  private final JsonOptions options;
  private final Set<KeyPath> sampled;

  /**
   * @param sampled where the file's sample had values
   */
  Decoders(JsonScanner json, JsonOptions options, Set<KeyPath> sampled) {
    this.json = json;
    this.data = json.data();
    this.options = options;
    this.sampled = sampled;
  }

  /** For the field that some positions lead to through structs, or for all of the value. */
  Decoder of(DataType type, KeyPath path, List<Integer> steps) {
    if (steps.isEmpty()) {
      return of(type, path);
    }
    StructType struct = (StructType) type;
    Members members = members(struct, path);
    Places places = members.want(steps.get(0));
    Field field = struct.fields().get(steps.get(0));
    Decoder inner = of(field.type(), path.member(field.name()), steps.subList(1, steps.size()));
    return checking(
        type,
        path,
        values -> {
          places.clear();
          scan(values, members);
          return inner.decode(places.first(values.size()));
        });
  }

  private Decoder of(DataType type, KeyPath path) {
    if (type instanceof StructType struct) {
      return checking(type, path, struct(struct, path));
    }
    if (type instanceof ListType list) {
      return checking(type, path, list(list, path));
    }
    if (type instanceof MapType map) {
      return checking(type, path, map(map, path));
    }
    if (options.isJson(path)) {
      return new Strings(json, path)::verbatim;
    }
    if (options.declares(path.column())) {
      return converting(type, path, true);
    }
    if (type == SimpleType.VARCHAR && !sampled.contains(path)) {
      return anyAsText(path);
    }
    return checking(
        type,
        path,
        type == SimpleType.BOOLEAN
            ? this::truths
            : converting(type, path, Kind.of(type) == Kind.STRING));
  }

  /** Where the sample had no value, text was chosen because it can hold any. */
  private Decoder anyAsText(KeyPath path) {
    Decoder texts = converting(SimpleType.VARCHAR, path, true);
    return values -> {
      int row = firstOtherThan(Kind.STRING, values);
      if (row >= 0) {
        Chunk chunk = json.chunk();
        chunk
            .context()
            .warnings()
            .add(
                "%s: the key %s has %s, which is kept as text, since the start of the file has no value for it. Try a larger sample_bytes, or name its type, as in %s"
                    .formatted(
                        chunk.text().file().path(),
                        path,
                        Kind.of(data[values.starts()[row]]),
                        path.remedy()));
      }
      return texts.decode(values);
    };
  }

  /** The first row with a value of another kind, or -1. */
  private int firstOtherThan(Kind wanted, BytesVector values) {
    for (int row = 0; row < values.size(); row++) {
      if (!values.isNull(row) && Kind.of(data[values.starts()[row]]) != wanted) {
        return row;
      }
    }
    return -1;
  }

  private Decoder checking(DataType type, KeyPath path, Decoder decoder) {
    Kind wanted = Kind.of(type);
    return values -> {
      int row = firstOtherThan(wanted, values);
      if (row >= 0) {
        throw unfit(values, row, type, path);
      }
      return decoder.decode(values);
    };
  }

  private Decoder converting(DataType type, KeyPath path, boolean mayBeQuoted) {
    Strings strings = new Strings(json, path);
    Converter converter = options.moments().converter(type);
    return values -> {
      try {
        return converter.convert(mayBeQuoted ? strings.contents(values) : values);
      } catch (Unfit e) {
        throw unfit(values, e.row(), type, path);
      }
    };
  }

  private Vector truths(BytesVector values) {
    long[] truths = new long[values.size()];
    for (int row = 0; row < truths.length; row++) {
      truths[row] = data[values.starts()[row]] == 't' ? 1 : 0;
    }
    return new LongVector(truths, values.nulls(), truths.length);
  }

  private Decoder struct(StructType type, KeyPath path) {
    Members members = members(type, path);
    List<Places> places = new ArrayList<>();
    List<Decoder> decoders = new ArrayList<>();
    for (Field field : type.fields()) {
      places.add(members.want(places.size()));
      decoders.add(of(field.type(), path.member(field.name())));
    }
    return values -> {
      places.forEach(Places::clear);
      scan(values, members);
      List<Vector> fields = new ArrayList<>();
      for (int i = 0; i < decoders.size(); i++) {
        fields.add(decoders.get(i).decode(places.get(i).first(values.size())));
      }
      return new StructVector(fields, values.nulls(), values.size());
    };
  }

  private Members members(StructType type, KeyPath path) {
    return new Members(json, new FieldNames(type.fields()), path, !options.declares(path.column()));
  }

  private static void scan(BytesVector objects, Members members) {
    for (int row = 0; row < objects.size(); row++) {
      if (!objects.isNull(row)) {
        members.scan(objects.starts()[row], row);
      }
    }
  }

  private Decoder list(ListType type, KeyPath path) {
    Decoder decoder = of(type.element(), path.element());
    Places elements = new Places(data);
    IntUnaryOperator element = at -> elements.add(elements.count(), at, json.value(at, CHECKED));
    return values -> {
      int[] offsets = split(values, elements, bracket -> json.array(bracket, element));
      Vector all = decoder.decode(elements.first(elements.count()));
      return new ListVector(offsets, all, values.nulls(), values.size());
    };
  }

  private Decoder map(MapType type, KeyPath path) {
    Decoder keyDecoder = converting(type.key(), path, true);
    Decoder valueDecoder = of(type.value(), path.element());
    Strings strings = new Strings(json, path);
    Places keys = new Places(data);
    Places entries = new Places(data);
    IntConsumer object =
        brace -> {
          for (Entry entry : distinctEntries(brace, strings)) {
            keys.add(keys.count(), entry.keyStart(), entry.keyEnd());
            entries.add(entries.count(), entry.start(), entry.end());
          }
        };
    return values -> {
      keys.clear();
      int[] offsets = split(values, entries, object);
      int count = entries.count();
      List<Vector> pairs =
          List.of(keyDecoder.decode(keys.first(count)), valueDecoder.decode(entries.first(count)));
      return new ListVector(
          offsets, new StructVector(pairs, null, count), values.nulls(), values.size());
    };
  }

  private record Entry(int keyStart, int keyEnd, int start, int end) {}

  /** A repeated key has its first place and its last value. */
  private Collection<Entry> distinctEntries(int brace, Strings strings) {
    Map<String, Entry> entries = new LinkedHashMap<>();
    json.object(
        brace,
        (keyStart, keyEnd, value) -> {
          int end = json.value(value, CHECKED);
          entries.put(strings.key(keyStart, keyEnd), new Entry(keyStart, keyEnd, value, end));
          return end;
        });
    return entries.values();
  }

  /** Has each value add its parts, and returns where those of each row begin. */
  private static int[] split(BytesVector values, Places parts, IntConsumer addParts) {
    parts.clear();
    int[] offsets = new int[values.size() + 1];
    for (int row = 0; row < values.size(); row++) {
      if (!values.isNull(row)) {
        addParts.accept(values.starts()[row]);
      }
      offsets[row + 1] = parts.count();
    }
    return offsets;
  }

  private InlayException unfit(BytesVector values, int row, DataType type, KeyPath path) {
    int start = values.starts()[row];
    return new InlayException(
        ErrorCode.TYPE_MISMATCH,
        "%s: the key %s has %s, which is not a value of the type %s. %s, as in %s"
            .formatted(
                json.chunk().place(start),
                path,
                json.excerpt(start, values.ends()[row]),
                type,
                options.declares(path.column())
                    ? "Give it another type"
                    : "Try a larger sample_bytes, or name its type",
                path.remedy()));
  }
}

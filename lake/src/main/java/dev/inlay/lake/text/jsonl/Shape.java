package dev.inlay.lake.text.jsonl;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.error.Limit;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.MapType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.StructType;
import dev.inlay.lake.text.Chunk;
import dev.inlay.lake.text.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a sample has shown of the values at one path. */
final class Shape {
  private final KeyPath path;
  private Kind kind = Kind.NULL;
  private long firstOffset;
  private DataType scalar = SimpleType.NULL;
  private final Digits digits = new Digits();
  private @Nullable Shape element;
  private final Map<String, Shape> members = new LinkedHashMap<>();
  private final Map<String, Spellings> spellings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  /** Of a member, the keys that differ from its own only by case. */
  private final Spellings kin;

  private long objects;

  /** Stands for the members that were forgotten because there were too many. */
  private @Nullable MapType forgotten;

  /** Keys that differ only by case. They are one field, unless an object has two of them. */
  private static final class Spellings {
    final Map<String, Shape> shapes = new LinkedHashMap<>();
    long lastObject = -1;
    String lastKey = "";
    boolean met;

    void see(String key, long object) {
      met |= object == lastObject && !key.equals(lastKey);
      lastObject = object;
      lastKey = key;
    }
  }

  Shape(KeyPath path) {
    this(path, new Spellings());
  }

  private Shape(KeyPath path, Spellings kin) {
    this.path = path;
    this.kin = kin;
  }

  /** Takes in the value at a position, whose grammar is sound, and returns its end. */
  int see(JsonScanner json, int at, JsonOptions options) {
    Kind found = Kind.of(json.data()[at]);
    if (found == Kind.NULL || (!path.isRecord() && options.declares(path.column()))) {
      return json.value(at, 0);
    }
    require(found, json, at);
    if (found == Kind.OBJECT) {
      objects++;
      Strings strings = new Strings(json, path);
      return json.object(
          at, (from, to, value) -> member(strings.key(from, to), json).see(json, value, options));
    }
    if (found == Kind.ARRAY) {
      Shape elements = element == null ? new Shape(path.element()) : element;
      element = elements;
      return json.array(at, value -> elements.see(json, value, options));
    }
    int end = json.value(at, 0);
    if (found == Kind.NUMBER) {
      digits.see(json.data(), at, end);
    } else if (scalar != SimpleType.VARCHAR) {
      DataType type =
          found == Kind.STRING ? options.moments().typeOf(json, at, end) : SimpleType.BOOLEAN;
      scalar = requireNonNull(Guesses.combine(scalar, type));
    }
    return end;
  }

  private void require(Kind found, JsonScanner json, int at) {
    Chunk chunk = json.chunk();
    if (kind == Kind.NULL) {
      kind = found;
      firstOffset = chunk.offset() + at;
    } else if (kind != found) {
      throw new InlayException(
          ErrorCode.TYPE_MISMATCH,
          "%s: the key %s has %s, but it has %s on line %s. Name its type, as in %s"
              .formatted(
                  chunk.place(at),
                  path,
                  found,
                  kind,
                  chunk.text().lineAt(firstOffset, chunk.context()),
                  path.remedy()));
    }
  }

  private Shape member(String key, JsonScanner json) {
    Shape member = members.get(key);
    if (member == null) {
      if (members.size() == Limit.COLUMNS.most()) {
        forgotten = asMap(json.chunk().text());
        members.clear();
        spellings.clear();
      }
      member = new Shape(path.member(key), spellings.computeIfAbsent(key, k -> new Spellings()));
      member.kin.shapes.put(key, member);
      members.put(key, member);
    }
    member.kin.see(key, objects);
    return member;
  }

  /**
   * Adds the offset of the first value at each path below, but not those of a likely map's keys.
   */
  void addFirstValues(Map<String, Long> offsets) {
    if (!path.isRecord() && kind != Kind.NULL) {
      offsets.putIfAbsent(path.toString(), firstOffset);
    }
    if (element != null) {
      element.addFirstValues(offsets);
    } else if (path.isRecord() || members.size() <= Guesses.MAX_STRUCT_KEYS) {
      members.values().forEach(member -> member.addFirstValues(offsets));
    }
  }

  /** The fields of its objects, in order of first appearance. */
  List<Field> fields(Text text) {
    Map<Shape, DataType> types = new HashMap<>();
    members.values().forEach(member -> types.put(member, member.type(text)));
    List<Field> fields = new ArrayList<>();
    Set<Spellings> joined = new HashSet<>();
    members.forEach(
        (key, member) -> {
          Spellings kin = member.kin;
          if (!joined.contains(kin)) {
            DataType common =
                kin.met ? null : Guesses.combineAll(kin.shapes.values().stream().map(types::get));
            if (common == null) {
              kin.met = true;
            } else {
              joined.add(kin);
            }
            fields.add(new Field(key, common == null ? requireNonNull(types.get(member)) : common));
          }
        });
    return fields;
  }

  private DataType type(Text text) {
    if (element != null) {
      return new ListType(element.type(text));
    }
    if (kind != Kind.OBJECT) {
      return kind == Kind.NUMBER ? digits.type() : scalar;
    }
    if (forgotten != null) {
      return asMap(text);
    }
    return Guesses.ofObject(new StructType(fields(text)));
  }

  private MapType asMap(Text text) {
    MapType map =
        Guesses.mapOf(
            Stream.concat(
                Stream.ofNullable(forgotten).map(MapType::value),
                members.values().stream().map(member -> member.type(text))));
    if (map == null || path.isRecord()) {
      throw tooManyKeys(text);
    }
    return map;
  }

  static InlayException tooManyKeys(Text text) {
    return Limit.COLUMNS.exceededBy("The number of keys in " + text.file().path());
  }
}

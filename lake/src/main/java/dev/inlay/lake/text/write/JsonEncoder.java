package dev.inlay.lake.text.write;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.MapType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.StructType;
import dev.inlay.engine.type.Types;
import dev.inlay.engine.type.ValueText;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.ListVector;
import dev.inlay.engine.vector.StructVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.ByteSink;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/**
 * Writes each row as an object on a line. NaN and the infinities are bare words, which JSON lacks:
 * as strings they would make text of their column, and as null they would be lost.
 */
public record JsonEncoder(List<Field> columns, ZoneId zone) implements RowEncoder {
  @Override
  public Appender rowsOf(Batch batch) {
    Appender object = object(columns, batch.columns());
    return (row, out) -> {
      object.append(row, out);
      out.write('\n');
    };
  }

  private Appender value(Vector any, DataType type) {
    Vector vector = any.flatten();
    Appender present = present(vector, type);
    boolean[] nulls = vector.nulls();
    return nulls == null
        ? present
        : (row, out) -> {
          if (nulls[row]) {
            PlainText.ascii("null", out);
          } else {
            present.append(row, out);
          }
        };
  }

  private Appender present(Vector vector, DataType type) {
    if (type instanceof StructType struct) {
      return object(struct.fields(), ((StructVector) vector).fields());
    }
    if (vector instanceof ListVector list) {
      return type instanceof MapType map
          ? sequence('{', list, entry((StructVector) list.elements().flatten(), map), '}')
          : sequence('[', list, value(list.elements(), ((ListType) type).element()), ']');
    }
    Appender plain = PlainText.of(vector, type, zone);
    return type == SimpleType.BOOLEAN || Types.isNumber(type) ? plain : string(plain);
  }

  private Appender object(List<Field> fields, List<Vector> vectors) {
    byte[][] keys = new byte[fields.size()][];
    Appender[] values = new Appender[fields.size()];
    for (int i = 0; i < keys.length; i++) {
      String key = (i == 0 ? "" : ",") + ValueText.quote(fields.get(i).name()) + ":";
      keys[i] = key.getBytes(StandardCharsets.UTF_8);
      values[i] = value(vectors.get(i), fields.get(i).type());
    }
    return (row, out) -> {
      out.write('{');
      for (int i = 0; i < keys.length; i++) {
        out.write(keys[i], 0, keys[i].length);
        values[i].append(row, out);
      }
      out.write('}');
    };
  }

  private Appender entry(StructVector entries, MapType map) {
    Vector keys = entries.fields().get(0).flatten();
    Appender key = string(PlainText.of(keys, map.key(), zone));
    Appender value = value(entries.fields().get(1), map.value());
    return (row, out) -> {
      if (keys.isNull(row)) {
        PlainText.ascii("\"null\"", out);
      } else {
        key.append(row, out);
      }
      out.write(':');
      value.append(row, out);
    };
  }

  private static Appender sequence(char open, ListVector list, Appender element, char close) {
    int[] offsets = list.offsets();
    return (row, out) -> {
      out.write(open);
      for (int at = offsets[row]; at < offsets[row + 1]; at++) {
        if (at > offsets[row]) {
          out.write(',');
        }
        element.append(at, out);
      }
      out.write(close);
    };
  }

  private static Appender string(Appender plain) {
    return (row, out) -> {
      out.write('"');
      int at = out.size();
      plain.append(row, out);
      byte[] text = out.data();
      while (at < out.size() && !needsEscape(text[at])) {
        at++;
      }
      if (at < out.size()) {
        escapeFrom(at, out);
      }
      out.write('"');
    };
  }

  private static boolean needsEscape(byte character) {
    return (character & 0xFF) < ' ' || character == '"' || character == '\\';
  }

  private static void escapeFrom(int start, ByteSink out) {
    byte[] bare = Arrays.copyOfRange(out.data(), start, out.size());
    out.resize(start);
    for (byte each : bare) {
      if (needsEscape(each)) {
        int known = "\"\\\n\r\t\b\f".indexOf(each);
        out.write('\\');
        if (known >= 0) {
          out.write("\"\\nrtbf".charAt(known));
        } else {
          PlainText.ascii("u00" + HexFormat.of().toHexDigits(each), out);
        }
      } else {
        out.write(each);
      }
    }
  }
}

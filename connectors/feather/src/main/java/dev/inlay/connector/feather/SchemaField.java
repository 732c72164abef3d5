package dev.inlay.connector.feather;

import com.google.flatbuffers.Table;
import dev.inlay.engine.error.Limit;
import dev.inlay.lake.bytes.Malformed;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.KeyValue;

/** A field as the schema stores it, with the checks that FlatBuffers leaves out. */
record SchemaField(Field stored) {
  /** Stands for the work of looking at an entry of its metadata. */
  private static final long WEIGHT_PER_ENTRY = 32;

  String name() {
    return Objects.toString(stored.name(), "");
  }

  /** Fills in the parameters of its type. */
  <T extends Table> T type(T parameters) {
    Message.present(stored.type(parameters));
    return parameters;
  }

  List<SchemaField> children() {
    int count = Message.count(stored.childrenLength(), Integer.BYTES, stored);
    Limit.COLUMNS.check(count, "the schema");
    return IntStream.range(0, count).mapToObj(i -> new SchemaField(stored.children(i))).toList();
  }

  List<SchemaField> children(int expected) {
    Malformed.require(stored.childrenLength() == expected, "a type has the wrong number of parts");
    return children();
  }

  boolean isExtension(String name) {
    for (int i = 0; i < entries(); i++) {
      KeyValue pair = stored.customMetadata(i);
      if (Layouts.says(pair.keyAsByteBuffer(), "ARROW:extension:name")) {
        return Layouts.says(pair.valueAsByteBuffer(), name);
      }
    }
    return false;
  }

  /** About how many bytes its name and metadata come to. */
  long weight() {
    ByteBuffer name = stored.nameAsByteBuffer();
    return WEIGHT_PER_ENTRY * entries() + (name == null ? 0 : 2L * name.remaining());
  }

  private int entries() {
    return Message.count(stored.customMetadataLength(), Integer.BYTES, stored);
  }
}

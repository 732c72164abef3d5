package dev.inlay.connector.iceberg.write;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.vector.Vector;
import dev.inlay.engine.vector.VectorBuilder;
import dev.inlay.lake.managed.TableChange;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.iceberg.PartitionData;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.transforms.Transform;
import org.apache.iceberg.transforms.UnknownTransform;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.ByteBuffers;
import org.jspecify.annotations.Nullable;

/**
 * Finds each row's partition under a table's spec. Iceberg's own transforms compute the values,
 * which pass through the engine's sort in Iceberg's binary form.
 */
final class Partitions {
  private static final Pattern ODD_CHARACTER = Pattern.compile("[^A-Za-z0-9_.-]");
  private static final int MAX_LABEL_LENGTH = 64;

  private final PartitionSpec spec;

  /** The positions in the spec of the fields that are not always NULL. */
  private final List<Integer> live = new ArrayList<>();

  Partitions(PartitionSpec spec, String table) {
    this.spec = spec;
    for (int i = 0; i < spec.fields().size(); i++) {
      Transform<?, ?> transform = spec.fields().get(i).transform();
      if (transform instanceof UnknownTransform) {
        throw new InlayException(
            ErrorCode.UNSUPPORTED,
            "%s is partitioned by the transform %s, which Inlay cannot compute"
                .formatted(table, transform));
      }
      if (!transform.isVoid()) {
        live.add(i);
      }
    }
  }

  /** The fields as PARTITION_BY would name them, or as a call where it cannot. */
  List<String> describe() {
    return fields()
        .map(
            field ->
                field.transform().isIdentity()
                    ? sourceName(field)
                    : field.transform() + "(" + sourceName(field) + ")")
        .toList();
  }

  List<TableChange.Key> keys() {
    return fields()
        .map(
            field ->
                new TableChange.Key(
                    pathTo(field.sourceId(), spec.schema().asStruct()),
                    isPlain(field) ? null : transform(field)))
        .toList();
  }

  /** The partition of rows that have these values for the {@link #keys}. */
  StructLike of(List<@Nullable Object> keys) {
    PartitionData partition = new PartitionData(spec.partitionType());
    for (int i = 0; i < live.size(); i++) {
      Object key = keys.get(i);
      if (key != null) {
        PartitionField field = spec.fields().get(live.get(i));
        partition.set(
            live.get(i), isPlain(field) ? literal(field, key) : decode(field, (Bytes) key));
      }
    }
    return partition;
  }

  /**
   * Where a partition's files lie, with a slash after each name. Only people read these names, so
   * they do without escapes, on which engines disagree, and two partitions may share one.
   */
  String folders(StructLike partition) {
    StringBuilder path = new StringBuilder();
    for (int position : live) {
      PartitionField field = spec.fields().get(position);
      String value =
          humanString(field.transform(), resultType(field), partition.get(position, Object.class));
      path.append(label(field.name())).append('=').append(label(value)).append('/');
    }
    return path.toString();
  }

  private Stream<PartitionField> fields() {
    return live.stream().map(spec.fields()::get);
  }

  /** The engine takes -0.0 for 0.0, but a partition's value stands for that of all its rows. */
  private boolean isPlain(PartitionField field) {
    Type.TypeID type = sourceType(field).typeId();
    return field.transform().isIdentity()
        && type != Type.TypeID.FLOAT
        && type != Type.TypeID.DOUBLE;
  }

  private UnaryOperator<Vector> transform(PartitionField field) {
    Type result = resultType(field);
    return values -> {
      Function<Object, ?> function = bind(field.transform(), sourceType(field));
      VectorBuilder keys = VectorBuilder.of(SimpleType.VARBINARY);
      for (int row = 0; row < values.size(); row++) {
        Object value = values.get(row);
        if (value == null) {
          keys.appendNull();
        } else {
          ByteBuffer key = Conversions.toByteBuffer(result, function.apply(literal(field, value)));
          keys.appendValue(new Bytes(ByteBuffers.toByteArray(key)));
        }
      }
      return keys.build();
    };
  }

  private Object literal(PartitionField field, Object boxed) {
    Object value = Literals.of(sourceType(field), boxed);
    if (value == null) {
      throw new InlayException(
          ErrorCode.INVALID_ARGUMENT,
          "A value of the partition column %s is no valid %s in Iceberg"
              .formatted(sourceName(field), sourceType(field)));
    }
    return value;
  }

  private Object decode(PartitionField field, Bytes key) {
    Object value = Conversions.fromByteBuffer(resultType(field), ByteBuffer.wrap(key.array()));
    return value instanceof CharSequence text ? text.toString() : value;
  }

  private String sourceName(PartitionField field) {
    return spec.schema().findColumnName(field.sourceId());
  }

  private Type sourceType(PartitionField field) {
    return spec.schema().findType(field.sourceId());
  }

  private Type resultType(PartitionField field) {
    return spec.partitionType().field(field.fieldId()).type();
  }

  /** Empty if the struct has no such field. */
  private static List<Integer> pathTo(int id, Types.StructType struct) {
    for (int i = 0; i < struct.fields().size(); i++) {
      Types.NestedField field = struct.fields().get(i);
      List<Integer> below =
          field.type() instanceof Types.StructType inner ? pathTo(id, inner) : List.of();
      if (field.fieldId() == id || !below.isEmpty()) {
        return Stream.concat(Stream.of(i), below.stream()).toList();
      }
    }
    return List.of();
  }

  private static String label(String text) {
    return ODD_CHARACTER
        .matcher(text.substring(0, Math.min(text.length(), MAX_LABEL_LENGTH)))
        .replaceAll("_");
  }

  @SuppressWarnings("unchecked") // A spec's transform takes the values of its source's type.
  private static Function<Object, ?> bind(Transform<?, ?> transform, Type source) {
    return ((Transform<Object, ?>) transform).bind(source);
  }

  @SuppressWarnings("unchecked") // The value is one that the transform gave.
  private static String humanString(
      Transform<?, ?> transform, Type result, @Nullable Object value) {
    return ((Transform<?, Object>) transform).toHumanString(result, value);
  }
}

package dev.inlay.lake.binding;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.MapType;
import dev.inlay.engine.type.Representation;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.StructType;
import dev.inlay.engine.type.Temporals;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.engine.vector.ConstantVector;
import dev.inlay.engine.vector.DoubleVector;
import dev.inlay.engine.vector.ListVector;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.StructVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.format.Scaling;
import dev.inlay.lake.schema.FieldMatching;
import dev.inlay.lake.schema.Widening;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** Carries values from a file's type to a table's type that {@link Widening#holds} them. */
final class Conversion {
  private Conversion() {}

  /** Whether the values are held in the same way in both types, as an INTEGER is in a BIGINT. */
  static boolean changesNothing(DataType from, DataType to) {
    if (from.isNested() || to.isNested()) {
      return from.equals(to);
    }
    return from.representation() == to.representation() && digits(from) == digits(to);
  }

  /** Whether nanoseconds become microseconds. */
  static boolean cuts(DataType from, DataType to) {
    return to instanceof TimestampType && digits(to) < digits(from);
  }

  /** What an exact value is multiplied by. */
  static BigInteger factor(DataType from, DataType to) {
    return from == SimpleType.DATE && to instanceof TimestampType timestamp
        ? BigInteger.valueOf(Temporals.unitsPerDay(timestamp))
        : BigInteger.TEN.pow(digits(to) - digits(from));
  }

  static Vector apply(Vector vector, DataType from, DataType to) {
    if (from == SimpleType.NULL) {
      return ConstantVector.of(to, null, vector.size());
    }
    if (changesNothing(from, to)) {
      return vector;
    }
    Vector flat = vector.flatten();
    if (flat instanceof ListVector lists) {
      return new ListVector(
          lists.offsets(),
          apply(lists.elements(), element(from), element(to)),
          lists.nulls(),
          lists.size());
    }
    if (flat instanceof StructVector structs) {
      return struct(structs, ((StructType) from).fields(), ((StructType) to).fields());
    }
    if (cuts(from, to)) {
      return Scaling.divideDown(flat, factor(to, from).longValueExact());
    }
    return to.representation() == Representation.FLOATING
        ? toDoubles((LongVector) flat)
        : Scaling.multiply(flat, factor(from, to));
  }

  private static Vector struct(StructVector structs, List<Field> from, List<Field> to) {
    int[] positions = FieldMatching.match(to, from);
    List<Vector> fields = new ArrayList<>();
    for (int i = 0; i < positions.length; i++) {
      DataType type = to.get(i).type();
      int at = positions[i];
      fields.add(
          at < 0
              ? ConstantVector.of(type, null, structs.size())
              : apply(structs.fields().get(at), from.get(at).type(), type));
    }
    return new StructVector(fields, structs.nulls(), structs.size());
  }

  private static Vector toDoubles(LongVector integers) {
    double[] values = new double[integers.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = (double) integers.values()[i];
    }
    return new DoubleVector(values, integers.nulls(), values.length);
  }

  private static DataType element(DataType list) {
    return list instanceof MapType map ? map.entry() : ((ListType) list).element();
  }

  /** The digits after the point that an exact type counts in. */
  private static int digits(DataType type) {
    if (type instanceof DecimalType decimal) {
      return decimal.scale();
    }
    return type instanceof TimestampType timestamp ? timestamp.precision() : 0;
  }
}

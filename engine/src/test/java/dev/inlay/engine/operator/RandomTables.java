package dev.inlay.engine.operator;

import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.StructType;
import dev.inlay.engine.type.Values;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.ConstantVector;
import dev.inlay.engine.vector.DictionaryVector;
import dev.inlay.engine.vector.Vector;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tables of awkward values, in vector forms that change from batch to batch. */
final class RandomTables {
  static final DataType WIDE = new DecimalType(30, 2);
  static final List<DataType> TYPES =
      List.of(
          SimpleType.BIGINT,
          SimpleType.INTEGER,
          WIDE,
          SimpleType.DOUBLE,
          SimpleType.VARCHAR,
          SimpleType.BOOLEAN,
          SimpleType.NULL,
          new ListType(SimpleType.DOUBLE),
          new StructType(
              List.of(new Field("a", SimpleType.INTEGER), new Field("b", SimpleType.VARCHAR))));

  /** The last two are among the words that stand for NULL and wide values in a hash table. */
  private static final long[] LONGS = {
    Long.MIN_VALUE, Long.MAX_VALUE, -1, 0x7FFC5A17_00000000L, 0x7FFC5A17_00000001L
  };

  private static final double[] DOUBLES = {
    0.0,
    -0.0,
    Double.NaN,
    Double.longBitsToDouble(-1L),
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY
  };
  private static final String[] PREFIXES = {
    "", "\0", "seven77", "seven77\0", "a long shared start of many values ", "～", "😀"
  };

  private final Random random;
  private final int spread;

  /** Each column has about {@code spread} different values. */
  RandomTables(Random random, int spread) {
    this.random = random;
    this.spread = spread;
  }

  MemorySource table(int rows) {
    List<List<Batch>> splits = new ArrayList<>();
    for (int left = rows; left > 0; ) {
      List<Vector> dictionaries =
          TYPES.stream().map(type -> flat(type, 1 + random.nextInt(200))).toList();
      List<Batch> batches = new ArrayList<>();
      for (int count = random.nextInt(4); count > 0 && left > 0; count--) {
        int size = Math.min(left, 1 + random.nextInt(Math.min(Batch.MAX_ROWS, 1 + rows / 8)));
        batches.add(
            new Batch(
                IntStream.range(0, TYPES.size())
                    .mapToObj(i -> anyForm(TYPES.get(i), dictionaries.get(i), size))
                    .toList(),
                size));
        left -= size;
      }
      splits.add(batches);
    }
    return new MemorySource(TYPES, splits);
  }

  List<Integer> columns(int count) {
    return random.ints(count, 0, TYPES.size()).boxed().toList();
  }

  private Vector anyForm(DataType type, Vector dictionary, int size) {
    return switch (random.nextInt(6)) {
      case 0 -> new ConstantVector(flat(type, 1), size);
      case 1, 2 ->
          new DictionaryVector(
              dictionary, random.ints(size + 3, 0, dictionary.size()).toArray(), size);
      default -> flat(type, size);
    };
  }

  private Vector flat(DataType type, int size) {
    boolean odd = random.nextInt(3) == 0;
    return Vector.of(type, Stream.generate(() -> value(type, odd)).limit(size).toList());
  }

  private Object value(DataType type, boolean odd) {
    if (type == SimpleType.NULL || (odd && random.nextInt(8) == 0)) {
      return null;
    }
    if (type instanceof ListType list) {
      return Stream.generate(() -> value(list.element(), odd)).limit(random.nextInt(3)).toList();
    }
    if (type instanceof StructType struct) {
      return struct.fields().stream().map(field -> value(field.type(), odd)).toList();
    }
    boolean extreme = odd && random.nextInt(8) == 0;
    long number = random.nextInt(spread);
    if (type.equals(WIDE)) {
      return extreme
          ? Values.exact(BigInteger.valueOf(number - 2).shiftLeft(64))
          : (Object) (number - 2);
    }
    return switch ((SimpleType) type) {
      case BIGINT -> extreme ? LONGS[random.nextInt(LONGS.length)] : number;
      case DOUBLE -> extreme ? DOUBLES[random.nextInt(DOUBLES.length)] : (number - 2) / 4.0;
      case VARCHAR ->
          Bytes.utf8(PREFIXES[(int) (number % PREFIXES.length)] + (extreme ? "" : number));
      case BOOLEAN -> number % 2;
      default -> number;
    };
  }
}

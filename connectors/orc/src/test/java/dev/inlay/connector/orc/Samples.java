package dev.inlay.connector.orc;

import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.Temporals;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.engine.type.Values;
import java.io.IOException;
import java.math.BigInteger;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.storage.common.type.HiveDecimal;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.DecimalColumnVector;
import org.apache.orc.storage.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.storage.ql.exec.vector.ListColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.MapColumnVector;
import org.apache.orc.storage.ql.exec.vector.StructColumnVector;
import org.apache.orc.storage.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.storage.ql.exec.vector.UnionColumnVector;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;

/** Writes boxed values with orc-core's writer, and makes up such values. */
final class Samples {
  static final String EVERY_TYPE =
      "struct<id:bigint,b:boolean,t:tinyint,s:smallint,i:int,f:float,d:double,word:string,"
          + "text:varchar(2000),c:char(12),bin:binary,money:decimal(9,2),wide:decimal(38,10),"
          + "day:date,at:timestamp,instant:timestamp with local time zone,l:array<array<int>>,"
          + "m:map<string,double>,st:struct<a:int,inner:struct<z:string>>,u:uniontype<int,string>>";

  private static final Configuration CONFIGURATION = new Configuration(false);
  private static final BigInteger BILLION = BigInteger.TEN.pow(9);

  private Samples() {}

  /** {@code stripeRows} rows go in each stripe, and each stride has 1,000. */
  static Path write(
      Path file,
      String schema,
      List<? extends List<?>> rows,
      int stripeRows,
      UnaryOperator<OrcFile.WriterOptions> options)
      throws IOException {
    TypeDescription type = TypeDescription.fromString(schema);
    RawLocalFileSystem disk = new RawLocalFileSystem();
    disk.initialize(URI.create("file:///"), CONFIGURATION);
    OrcFile.WriterOptions usual =
        OrcFile.writerOptions(CONFIGURATION)
            .fileSystem(disk)
            .setSchema(type)
            .rowIndexStride(1000)
            .bufferSize(2048)
            .enforceBufferSize()
            .useUTCTimestamp(true)
            .setProlepticGregorian(true);
    try (org.apache.orc.Writer writer =
        OrcFile.createWriter(new org.apache.hadoop.fs.Path(file.toUri()), options.apply(usual))) {
      for (int from = 0; from < rows.size(); from += stripeRows) {
        VectorizedRowBatch batch = type.createRowBatch(stripeRows);
        for (List<?> row : rows.subList(from, Math.min(rows.size(), from + stripeRows))) {
          setAll(batch.cols, type.getChildren(), batch.size++, row);
        }
        writer.addRowBatch(batch);
        if (from + stripeRows < rows.size()) {
          writer.writeIntermediateFooter();
        }
      }
    }
    return file;
  }

  /** The first column counts the rows. */
  static List<List<Object>> randomRows(String schema, int count, Random random) {
    TypeDescription type = TypeDescription.fromString(schema);
    List<List<Object>> rows = new ArrayList<>();
    for (long id = 0; id < count; id++) {
      rows.add(fields(type, random));
      rows.get((int) id).set(0, id);
    }
    return rows;
  }

  private static List<Object> fields(TypeDescription type, Random random) {
    return new ArrayList<>(type.getChildren().stream().map(field -> value(field, random)).toList());
  }

  private static Object value(TypeDescription type, Random random) {
    if (random.nextInt(6) == 0) {
      return null;
    }
    return switch (type.getCategory()) {
      case BOOLEAN -> (long) random.nextInt(2);
      case BYTE -> (long) (byte) random.nextInt();
      case SHORT -> (long) (short) random.nextInt();
      case INT -> (long) (random.nextInt() >> (random.nextInt(30) == 0 ? 0 : 24));
      case LONG -> random.nextLong();
      case FLOAT -> (double) random.nextFloat();
      case DOUBLE -> random.nextInt(500) == 0 ? Double.NaN : random.nextGaussian();
      case STRING, CHAR -> Bytes.utf8(" é" + random.nextInt(40));
      case VARCHAR, BINARY ->
          Bytes.utf8("z".repeat(random.nextInt(200) == 0 ? 1500 : 0) + random.nextLong());
      case DECIMAL -> {
        BigInteger digits = new BigInteger(random.nextInt(3 * type.getPrecision() - 3), random);
        yield Values.exact(digits.multiply(BigInteger.valueOf(random.nextBoolean() ? 10 : -1)));
      }
      case DATE -> (long) random.nextInt(-100_000, 100_000);
      case TIMESTAMP, TIMESTAMP_INSTANT ->
          Temporals.fromInstant(
              Instant.ofEpochSecond(
                  random.nextLong(-10_000_000_000L, 20_000_000_000L),
                  random.nextInt(1000) * (int) Math.pow(10, random.nextInt(7))),
              TimestampType.NANOS);
      case LIST ->
          IntStream.range(0, random.nextInt(4))
              .mapToObj(i -> value(type.getChildren().get(0), random))
              .toList();
      case MAP ->
          IntStream.range(0, random.nextInt(3)).mapToObj(i -> fields(type, random)).toList();
      case UNION -> {
        int tag = random.nextInt(2);
        Object chosen = value(type.getChildren().get(tag), random);
        yield chosen == null
            ? null
            : Arrays.asList(tag == 0 ? chosen : null, tag == 1 ? chosen : null);
      }
      default -> fields(type, random);
    };
  }

  private static void setAll(
      ColumnVector[] vectors, List<TypeDescription> types, int row, List<?> values) {
    for (int i = 0; i < vectors.length; i++) {
      set(vectors[i], types.get(i), row, values.get(i));
    }
  }

  private static void set(ColumnVector vector, TypeDescription type, int row, Object value) {
    if (row >= vector.isNull.length) {
      vector.ensureSize(2 * row, true);
    }
    if (value == null) {
      vector.noNulls = false;
      vector.isNull[row] = true;
    } else if (vector instanceof LongColumnVector longs) {
      longs.vector[row] = (Long) value;
    } else if (vector instanceof DoubleColumnVector doubles) {
      doubles.vector[row] = (Double) value;
    } else if (vector instanceof BytesColumnVector bytes) {
      bytes.setRef(row, ((Bytes) value).array(), 0, ((Bytes) value).length());
    } else if (vector instanceof DecimalColumnVector decimals) {
      decimals.set(row, HiveDecimal.create(Values.toBigInteger(value), type.getScale()));
    } else if (vector instanceof TimestampColumnVector times) {
      BigInteger nanos = Values.toBigInteger(value);
      times.nanos[row] = nanos.mod(BILLION).intValue();
      times.time[row] = Temporals.toInstant(value, TimestampType.NANOS).toEpochMilli();
    } else {
      setNested(vector, type.getChildren(), row, (List<?>) value);
    }
  }

  private static void setNested(
      ColumnVector vector, List<TypeDescription> types, int row, List<?> parts) {
    if (vector instanceof ListColumnVector lists) {
      lists.offsets[row] = lists.childCount;
      lists.lengths[row] = parts.size();
      parts.forEach(part -> set(lists.child, types.get(0), lists.childCount++, part));
    } else if (vector instanceof MapColumnVector maps) {
      maps.offsets[row] = maps.childCount;
      maps.lengths[row] = parts.size();
      ColumnVector[] entry = {maps.keys, maps.values};
      parts.forEach(part -> setAll(entry, types, maps.childCount++, (List<?>) part));
    } else if (vector instanceof UnionColumnVector unions) {
      int tag = parts.get(0) == null ? 1 : 0;
      unions.tags[row] = tag;
      set(unions.fields[tag], types.get(tag), row, parts.get(tag));
    } else {
      setAll(((StructColumnVector) vector).fields, types, row, parts);
    }
  }
}

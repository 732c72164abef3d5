package dev.inlay.lake.parquet.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.Limit;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.StructType;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.ListVector;
import dev.inlay.engine.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** Inlay writes no file that it would refuse to read. */
class WriteLimitsTest {
  @Test
  void refusesTooManyColumns() {
    List<Field> columns =
        LongStream.rangeClosed(0, Limit.COLUMNS.most())
            .mapToObj(i -> new Field("c" + i, SimpleType.BIGINT))
            .toList();
    assertPast(Limit.COLUMNS, () -> WrittenSchema.of(columns));
  }

  @Test
  void nestsUpToTheLimit() {
    long most = Limit.NESTING_DEPTH.most();
    assertThat(WrittenSchema.of(nested(most)).leaves()).hasSize(1);
    assertPast(Limit.NESTING_DEPTH, () -> WrittenSchema.of(nested(most + 1)));
  }

  @Test
  void weighsAListAsOneValueThoughItsElementsShareTheirBytes() {
    byte[] megabyte = new byte[1 << 20];
    int[] ends = new int[1025];
    Arrays.fill(ends, megabyte.length);
    Vector elements = new BytesVector(megabyte, new int[ends.length], ends, null, ends.length);
    Vector list = new ListVector(new int[] {0, ends.length}, elements, null, 1);
    WrittenSchema schema =
        WrittenSchema.of(List.of(new Field("parts", new ListType(SimpleType.VARBINARY))));
    try (ParquetWriter writer =
        new ParquetWriter(
            schema, ParquetOptions.DEFAULTS, new Written.Memory(), QueryContext.unlimited(1))) {
      assertPast(Limit.VALUE_SIZE, () -> writer.write(new Batch(List.of(list), 1)));
    }
  }

  private static List<Field> nested(long levels) {
    DataType type = SimpleType.BIGINT;
    for (long level = 1; level < levels; level++) {
      type = new StructType(List.of(new Field("f", type)));
    }
    return List.of(new Field("f", type));
  }

  private static void assertPast(Limit limit, ThrowingCallable call) {
    assertThatThrownBy(call)
        .hasFieldOrPropertyWithValue("code", ErrorCode.LIMIT_EXCEEDED)
        .hasMessageContaining("limit " + limit.title());
  }
}

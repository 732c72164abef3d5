package dev.inlay.engine.function.nested;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.function.kernel.Binding;
import dev.inlay.engine.function.kernel.CallSite;
import dev.inlay.engine.function.kernel.Row;
import dev.inlay.engine.function.kernel.ScalarFunction;
import dev.inlay.engine.generator.Generator;
import dev.inlay.engine.generator.Series;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.vector.ValueSize;
import dev.inlay.engine.vector.Vector;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The functions that give a series in FROM give a list anywhere else. */
public enum SeriesFunction implements ScalarFunction {
  GENERATE_SERIES(
      "generate_series([start, ]stop[, step])",
      "A list of integers, or of timestamps an interval apart, up to and with the stop."),
  RANGE("range([start, ]stop[, step])", "The same, without the stop.");

  /** A list is held whole, and is not counted against the memory limit. */
  private static final int MAX_LENGTH = 1 << 22;

  private final String usage;
  private final String description;

  SeriesFunction(String usage, String description) {
    this.usage = usage;
    this.description = description;
  }

  @Override
  public String usage() {
    return usage;
  }

  @Override
  public String description() {
    return description;
  }

  @Override
  public Binding bind(CallSite call) {
    List<DataType> types =
        Series.argumentTypes(IntStream.range(0, call.count()).mapToObj(call::type).toList());
    if (types == null) {
      throw call.mismatch();
    }
    for (int i = 0; i < call.count(); i++) {
      call.cast(i, types.get(i));
    }
    Series series = new Series(types.get(0), types.get(2), this == GENERATE_SERIES, call.zone());
    return Binding.byRow(new ListType(series.type()), row -> list(series, row));
  }

  private static List<@Nullable Object> list(Series series, Row row) {
    List<Object> given = IntStream.range(0, row.count()).mapToObj(row::value).toList();
    Generator.Sequences sequence =
        series.open(
            Series.withDefaults(given, 0L, 1L).stream()
                .map(argument -> Vector.of(SimpleType.BIGINT, List.of(argument)))
                .toList());
    long length = sequence.length(0);
    if (length > MAX_LENGTH) {
      throw new InlayException(
          ErrorCode.INVALID_ARGUMENT,
          series.name()
              + " gives lists of up to "
              + MAX_LENGTH
              + " values. In FROM it has no limit");
    }
    ValueSize.check(length, Long.BYTES);
    int count = (int) length;
    Vector values =
        sequence.read(new int[count], LongStream.range(0, count).toArray(), count).get(0);
    return IntStream.range(0, count).<@Nullable Object>mapToObj(values::get).toList();
  }
}

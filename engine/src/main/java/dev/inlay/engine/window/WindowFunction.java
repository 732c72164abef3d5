package dev.inlay.engine.window;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.Types;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The functions that exist only over a window. */
public enum WindowFunction {
  ROW_NUMBER(0, 0),
  RANK(0, 0),
  DENSE_RANK(0, 0),
  PERCENT_RANK(0, 0),
  CUME_DIST(0, 0),
  NTILE(1, 1),
  LAG(1, 3),
  LEAD(1, 3),
  FIRST_VALUE(1, 1),
  LAST_VALUE(1, 1),
  NTH_VALUE(2, 2);

  private final int leastArguments;
  private final int mostArguments;

  WindowFunction(int leastArguments, int mostArguments) {
    this.leastArguments = leastArguments;
    this.mostArguments = mostArguments;
  }

  /** The function that a name in lower case means before OVER, or null. */
  public static @Nullable WindowFunction named(String name) {
    for (WindowFunction function : values()) {
      if (function.sqlName().equals(name)) {
        return function;
      }
    }
    return null;
  }

  public String sqlName() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Whether the result is the first argument's value in some row. */
  public boolean picksValue() {
    return this == LAG || this == LEAD || usesFrame();
  }

  public boolean usesFrame() {
    return this == FIRST_VALUE || this == LAST_VALUE || this == NTH_VALUE;
  }

  /** The types to which the arguments must be cast. */
  public List<DataType> parameterTypes(List<DataType> arguments) {
    int counter = picksValue() ? 1 : 0;
    if (arguments.size() < leastArguments
        || arguments.size() > mostArguments
        || (counter < arguments.size() && !isCount(arguments.get(counter)))) {
      String types = String.join(", ", arguments.stream().map(DataType::toString).toList());
      throw new InlayException(
          ErrorCode.TYPE_MISMATCH,
          "The window function " + sqlName() + " cannot be applied to (" + types + ")");
    }
    return IntStream.range(0, arguments.size())
        .mapToObj(i -> i == counter ? SimpleType.BIGINT : resultType(arguments))
        .toList();
  }

  public DataType resultType(List<DataType> arguments) {
    if (picksValue()) {
      boolean onlyDefault = arguments.size() == 3 && arguments.get(0) == SimpleType.NULL;
      return arguments.get(onlyDefault ? 2 : 0);
    }
    return this == PERCENT_RANK || this == CUME_DIST ? SimpleType.DOUBLE : SimpleType.BIGINT;
  }

  /** Whether values of a type can say how many rows or groups. */
  public static boolean isCount(DataType type) {
    return Types.isNumber(type) || type == SimpleType.NULL;
  }
}

package dev.inlay.engine.function;

import static dev.inlay.engine.type.SimpleType.BIGINT;

import dev.inlay.engine.function.cast.NumberCasts;
import dev.inlay.engine.function.kernel.Binding;
import dev.inlay.engine.function.kernel.CallSite;
import dev.inlay.engine.function.kernel.Kernel;
import dev.inlay.engine.function.kernel.Kernels;
import dev.inlay.engine.function.kernel.Row;
import dev.inlay.engine.function.kernel.ScalarFunction;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.Types;
import dev.inlay.engine.type.Values;
import java.math.RoundingMode;

/** Rounding numbers. An exact number stays exact. */
enum Rounding implements ScalarFunction {
  ROUND(
      "round(number[, digits])",
      "To the nearest, halves away from zero. Negative digits round to tens, hundreds and so on."),
  TRUNC("trunc truncate(number[, digits])", "Toward zero."),
  FLOOR("floor(number)", "Down to a whole number."),
  CEIL("ceil ceiling(number)", "Up to a whole number.");

  private final String usage;
  private final String description;

  Rounding(String usage, String description) {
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
    call.requireCount(1, this == ROUND || this == TRUNC ? 2 : 1);
    DataType type = MathFunction.number(call);
    call.expect(1, type, BIGINT);
    if (Types.isFloating(type)) {
      if (call.count() == 1) {
        return Binding.strict(type, Kernels.doubles(this::whole));
      }
      call.cast(1, SimpleType.DOUBLE);
      return Binding.strict(type, Kernels.rounded(type, Kernels.doublePairs(this::toDigits)));
    }
    int scale = Types.scale(type);
    if ((call.count() == 1 ? (Object) 0L : call.constant(1)) instanceof Long digits) {
      return digits >= scale ? Binding.Form.FIRST_ARGUMENT : exact(call, type, clamp(digits));
    }
    Row.Formula varying =
        row ->
            Values.exact(
                Values.toBigDecimal(row.value(0), scale)
                    .setScale(clamp(row.integer(1)), mode())
                    .setScale(scale)
                    .unscaledValue());
    return Binding.strict(type, Kernels.checked(type, Kernels.byRow(type, varying)));
  }

  private static int clamp(long digits) {
    return (int)
        Math.max(-DecimalType.MAX_PRECISION - 1, Math.min(digits, DecimalType.MAX_PRECISION));
  }

  private Binding exact(CallSite call, DataType type, int digits) {
    DataType result =
        type instanceof DecimalType decimal
            ? Types.derived(
                decimal.precision() + (digits < 0 ? 1 : 0), Math.max(digits, 0), type, type)
            : type;
    Kernel kernel = NumberCasts.dropDigits(Types.scale(type) - digits, mode(), result);
    return Binding.strict(
            result,
            digits >= 0
                ? kernel
                : Kernels.checked(result, kernel.then(NumberCasts.addDigits(-digits, result))))
        .preservingOrder(call);
  }

  private RoundingMode mode() {
    return switch (this) {
      case ROUND -> RoundingMode.HALF_UP;
      case TRUNC -> RoundingMode.DOWN;
      case FLOOR -> RoundingMode.FLOOR;
      case CEIL -> RoundingMode.CEILING;
    };
  }

  private double whole(double value) {
    double truncated = value < 0 ? Math.ceil(value) : Math.floor(value);
    return switch (this) {
      case ROUND -> Math.abs(value - truncated) >= 0.5 ? truncated + Math.signum(value) : truncated;
      case TRUNC -> truncated;
      case FLOOR -> Math.floor(value);
      case CEIL -> Math.ceil(value);
    };
  }

  private double toDigits(double value, double digits) {
    double factor = Math.pow(10, Math.abs(digits));
    double result = digits < 0 ? whole(value / factor) * factor : whole(value * factor) / factor;
    if (Double.isFinite(result)) {
      return result;
    }
    return digits < 0 && Double.isFinite(value) ? 0 : value;
  }
}

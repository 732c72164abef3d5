package dev.inlay.engine.function;

import static dev.inlay.engine.type.SimpleType.BOOLEAN;
import static dev.inlay.engine.type.SimpleType.DOUBLE;
import static dev.inlay.engine.type.SimpleType.TINYINT;

import dev.inlay.engine.function.kernel.Binding;
import dev.inlay.engine.function.kernel.CallSite;
import dev.inlay.engine.function.kernel.Kernels;
import dev.inlay.engine.function.kernel.ScalarFunction;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Types;
import dev.inlay.engine.type.Values;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;

/** Functions of numbers. */
enum MathFunction implements ScalarFunction {
  ABS("abs(number)", "Without its sign."),
  SIGN("sign(number)", "-1, 0 or 1."),
  POWER("power pow(x, y)", "x to the power of y."),
  SQRT("sqrt(number)", "The square root, or NaN for a negative number."),
  CBRT("cbrt(number)", "The cube root."),
  EXP("exp(number)", "e to the power of the number."),
  LN(
      "ln(number)",
      "The natural logarithm. In every base, zero gives -Infinity and less gives NaN."),
  LOG("log([base, ]number)", "The logarithm, in base 10 by default."),
  LOG10("log10(number)", "The logarithm in base 10."),
  LOG2("log2(number)", "The logarithm in base 2."),
  ISNAN("isnan(number)", "Whether it is NaN."),
  ISINF("isinf(number)", "Whether it is infinite."),
  ISFINITE("isfinite(number)", "Whether it is neither NaN nor infinite.");

  private final String usage;
  private final String description;

  MathFunction(String usage, String description) {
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
    return switch (this) {
      case ABS -> abs(call);
      case SIGN -> {
        call.expect(DOUBLE);
        yield Binding.strict(
            TINYINT, Kernels.toLongs((inputs, row) -> (long) Math.signum(inputs.doubles(0)[row])));
      }
      case POWER -> {
        call.expect(DOUBLE, DOUBLE);
        yield Binding.strict(DOUBLE, Kernels.doublePairs((x, y) -> x == 1 ? 1 : Math.pow(x, y)));
      }
      case SQRT -> ofDouble(call, Math::sqrt);
      case CBRT -> ofDouble(call, Math::cbrt);
      case EXP -> ofDouble(call, Math::exp);
      case LN -> ofDouble(call, Math::log);
      case LOG -> {
        if (call.count() == 1) {
          yield LOG10.bind(call);
        }
        call.expect(DOUBLE, DOUBLE);
        yield Binding.strict(
            DOUBLE, Kernels.doublePairs((base, x) -> Math.log10(x) / Math.log10(base)));
      }
      case LOG10 -> ofDouble(call, Math::log10);
      case LOG2 -> ofDouble(call, MathFunction::log2);
      case ISNAN -> test(call, Double::isNaN);
      case ISINF -> test(call, Double::isInfinite);
      case ISFINITE -> test(call, Double::isFinite);
    };
  }

  /** Leaves a first argument that is a number in its own type, which it returns. */
  static DataType number(CallSite call) {
    if (!Types.isNumber(call.type(0))) {
      call.coerce(0, DOUBLE);
    }
    return call.type(0);
  }

  private static Binding abs(CallSite call) {
    call.requireCount(1, 1);
    DataType type = number(call);
    if (Types.isFloating(type)) {
      return Binding.strict(type, Kernels.doubles(Math::abs));
    }
    return Binding.strict(
        type,
        Kernels.checked(
            type,
            Kernels.exact(
                type, Kernels.longs(Math::absExact), row -> Values.exact(row.exact(0).abs()))));
  }

  /** Exact at the powers of two. */
  private static double log2(double value) {
    int exponent = Math.getExponent(value);
    return value == Math.scalb(1.0, exponent) && Double.isFinite(value)
        ? exponent
        : Math.log(value) / Math.log(2);
  }

  static Binding ofDouble(CallSite call, DoubleUnaryOperator operator) {
    call.expect(DOUBLE);
    return Binding.strict(DOUBLE, Kernels.doubles(operator));
  }

  private static Binding test(CallSite call, DoublePredicate test) {
    call.expect(DOUBLE);
    return Binding.strict(
        BOOLEAN, Kernels.toLongs((inputs, row) -> test.test(inputs.doubles(0)[row]) ? 1 : 0));
  }
}

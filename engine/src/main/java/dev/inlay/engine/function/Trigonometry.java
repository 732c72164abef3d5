package dev.inlay.engine.function;

import static dev.inlay.engine.type.SimpleType.DOUBLE;

import dev.inlay.engine.function.kernel.Binding;
import dev.inlay.engine.function.kernel.CallSite;
import dev.inlay.engine.function.kernel.Kernels;
import dev.inlay.engine.function.kernel.ScalarFunction;

/** Angles, in radians. */
enum Trigonometry implements ScalarFunction {
  PI("pi()", "The ratio of a circle's circumference to its diameter."),
  DEGREES("degrees(radians)", "The angle in degrees."),
  RADIANS("radians(degrees)", "The angle in radians."),
  SIN("sin(radians)", "The sine."),
  COS("cos(radians)", "The cosine."),
  TAN("tan(radians)", "The tangent."),
  COT("cot(radians)", "The cotangent."),
  ASIN("asin(number)", "The inverse sine, or NaN outside -1 to 1."),
  ACOS("acos(number)", "The inverse cosine, or NaN outside -1 to 1."),
  ATAN("atan(number)", "The inverse tangent."),
  ATAN2("atan2(y, x)", "The angle of the point (x, y)."),
  SINH("sinh(number)", "The hyperbolic sine."),
  COSH("cosh(number)", "The hyperbolic cosine."),
  TANH("tanh(number)", "The hyperbolic tangent.");

  private final String usage;
  private final String description;

  Trigonometry(String usage, String description) {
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
      case PI -> {
        call.expect();
        yield Binding.constant(DOUBLE, Math.PI);
      }
      case DEGREES -> MathFunction.ofDouble(call, Math::toDegrees);
      case RADIANS -> MathFunction.ofDouble(call, Math::toRadians);
      case SIN -> MathFunction.ofDouble(call, Math::sin);
      case COS -> MathFunction.ofDouble(call, Math::cos);
      case TAN -> MathFunction.ofDouble(call, Math::tan);
      case COT -> MathFunction.ofDouble(call, angle -> 1 / Math.tan(angle));
      case ASIN -> MathFunction.ofDouble(call, Math::asin);
      case ACOS -> MathFunction.ofDouble(call, Math::acos);
      case ATAN -> MathFunction.ofDouble(call, Math::atan);
      case ATAN2 -> {
        call.expect(DOUBLE, DOUBLE);
        yield Binding.strict(DOUBLE, Kernels.doublePairs(Math::atan2));
      }
      case SINH -> MathFunction.ofDouble(call, Math::sinh);
      case COSH -> MathFunction.ofDouble(call, Math::cosh);
      case TANH -> MathFunction.ofDouble(call, Math::tanh);
    };
  }
}

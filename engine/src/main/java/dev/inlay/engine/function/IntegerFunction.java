package dev.inlay.engine.function;

import static dev.inlay.engine.type.SimpleType.BIGINT;
import static dev.inlay.engine.type.SimpleType.TINYINT;

import dev.inlay.engine.function.kernel.Binding;
import dev.inlay.engine.function.kernel.CallSite;
import dev.inlay.engine.function.kernel.Kernels;
import dev.inlay.engine.function.kernel.ScalarFunction;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Types;
import java.math.BigInteger;
import java.util.function.LongBinaryOperator;

/** The bits and divisors of integers. */
enum IntegerFunction implements ScalarFunction {
  AND("&(x, y)", "The bits that are in both."),
  OR("|(x, y)", "The bits that are in either."),
  XOR("xor(x, y)", "The bits that are in just one."),
  NOT("bit_not(integer)", "`~x`: every bit inverted."),
  SHIFT_LEFT("<<(x, y)", "Shifts left. A negative operand or an overflow is an error."),
  SHIFT_RIGHT(
      ">>(x, y)", "Shifts right, keeping the sign. A shift beyond the type's width gives 0."),
  BIT_COUNT("bit_count(integer)", "How many bits are set."),
  GCD("gcd(x, y)", "The greatest common divisor."),
  LCM("lcm(x, y)", "The least common multiple.");

  private final String usage;
  private final String description;

  IntegerFunction(String usage, String description) {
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
    int count = this == NOT || this == BIT_COUNT ? 1 : 2;
    call.requireCount(count, count);
    DataType common = call.unify(0);
    DataType type = Types.isInteger(common) && this != GCD && this != LCM ? common : BIGINT;
    for (int i = 0; i < count; i++) {
      call.coerce(i, type);
    }
    int width = Types.maximum(type).bitLength() + 1;
    return switch (this) {
      case AND -> pairs(type, (x, y) -> x & y);
      case OR -> pairs(type, (x, y) -> x | y);
      case XOR -> pairs(type, (x, y) -> x ^ y);
      case NOT -> Binding.strict(type, Kernels.longs(x -> ~x));
      case SHIFT_LEFT -> pairs(type, (x, y) -> shiftLeft(x, y, width, type));
      case SHIFT_RIGHT -> pairs(type, (x, y) -> y < 0 || y >= width ? 0 : x >> y);
      case BIT_COUNT ->
          Binding.strict(TINYINT, Kernels.longs(x -> Long.bitCount(x << (Long.SIZE - width))));
      case GCD -> Binding.byRow(type, row -> row.exact(0).gcd(row.exact(1)).longValueExact());
      case LCM ->
          Binding.byRow(
              type,
              row ->
                  row.exact(0)
                      .multiply(row.exact(1))
                      .abs()
                      .divide(row.exact(0).gcd(row.exact(1)).max(BigInteger.ONE))
                      .longValueExact());
    };
  }

  private static Binding pairs(DataType type, LongBinaryOperator operator) {
    return Binding.strict(
        type,
        Kernels.toLongs(
            (inputs, row) -> operator.applyAsLong(inputs.longAt(0, row), inputs.longAt(1, row))));
  }

  private static long shiftLeft(long value, long by, int width, DataType type) {
    int room = Long.numberOfLeadingZeros(value) - (Long.SIZE - width) - 1;
    if (by < 0 || (value != 0 && by > room)) {
      throw Kernels.overflow(value + " << " + by, type);
    }
    return value << by;
  }
}

package dev.inlay.lake.text.jsonl;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.Types;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;

/** What some numbers need of their type. */
final class Digits {
  private static final int LONG_DIGITS = Types.wholeDigits(SimpleType.BIGINT);

  private int whole;
  private int scale;
  private boolean hasHugeInteger;

  /** Whether any has an exponent, or is NaN or infinite. */
  private boolean isFloating;

  /** Takes in a number whose grammar is sound. */
  void see(byte[] data, int from, int to) {
    int first = data[from] == '-' ? from + 1 : from;
    int point = to;
    for (int at = first; at < to; at++) {
      point = data[at] == '.' ? at : point;
      isFloating |= data[at] > '9';
    }
    whole = Math.max(whole, point - first);
    scale = Math.max(scale, to - point - 1);
    if (point == to && !isFloating && to - first >= LONG_DIGITS) {
      hasHugeInteger |= to - first > LONG_DIGITS || !isLong(data, from, to);
    }
  }

  /** A DOUBLE would drop digits of the integers that are beyond BIGINT. */
  DataType type() {
    if (isFloating || !hasHugeInteger) {
      return isFloating || scale > 0 ? SimpleType.DOUBLE : SimpleType.BIGINT;
    }
    int precision =
        Math.min(DecimalType.MAX_PRECISION, Math.max(Types.USUAL_PRECISION, whole + scale));
    return new DecimalType(precision, Math.min(scale, precision));
  }

  private static boolean isLong(byte[] data, int from, int to) {
    return new BigInteger(new String(data, from, to - from, StandardCharsets.US_ASCII)).bitLength()
        < Long.SIZE;
  }
}

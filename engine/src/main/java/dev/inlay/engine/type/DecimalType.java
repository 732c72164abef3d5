package dev.inlay.engine.type;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;

/** An exact number, stored as its value times ten to the power of {@code scale}. */
public record DecimalType(int precision, int scale) implements DataType {
  public static final int MAX_PRECISION = 1000;

  public DecimalType {
    if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
      throw new InlayException(
          ErrorCode.INVALID_ARGUMENT,
          "DECIMAL("
              + precision
              + ","
              + scale
              + ") needs a precision from 1 to "
              + MAX_PRECISION
              + " and a scale no greater");
    }
  }

  @Override
  public Representation representation() {
    return Representation.EXACT;
  }

  @Override
  public String toString() {
    return "DECIMAL(" + precision + "," + scale + ")";
  }
}

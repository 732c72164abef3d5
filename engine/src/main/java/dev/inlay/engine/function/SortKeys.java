package dev.inlay.engine.function;

import static dev.inlay.engine.type.SimpleType.VARBINARY;

import dev.inlay.engine.function.kernel.Binding;
import dev.inlay.engine.function.kernel.CallSite;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.Values;
import dev.inlay.engine.vector.BytesBuilder;
import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;

/** Writes values as bytes that order as they do. */
final class SortKeys {
  private SortKeys() {}

  /** The arguments are values, each followed by a direction such as 'DESC NULLS LAST'. */
  static Binding bind(CallSite call) {
    if (call.count() == 0 || call.count() % 2 != 0) {
      throw call.mismatch();
    }
    int[] flips = new int[call.count() / 2];
    boolean[] nullsFirst = new boolean[flips.length];
    for (int key = 0; key < flips.length; key++) {
      String direction = String.valueOf(call.constant(2 * key + 1)).toUpperCase(Locale.ROOT);
      if (!direction.matches("(ASC|DESC) NULLS (FIRST|LAST)")) {
        throw call.mismatch();
      }
      flips[key] = direction.startsWith("DESC") ? -1 : 0;
      nullsFirst[key] = direction.endsWith("FIRST");
    }
    return Binding.total(
        VARBINARY,
        inputs -> {
          BytesBuilder results = new BytesBuilder();
          ByteArrayOutputStream out = new ByteArrayOutputStream();
          for (int row = 0; row < inputs.size(); row++) {
            out.reset();
            for (int key = 0; key < flips.length; key++) {
              Object value = inputs.get(2 * key, row);
              out.write((value == null) == nullsFirst[key] ? 0 : 1);
              if (value != null) {
                write(value, flips[key], out);
              }
            }
            results.append(out.toByteArray(), 0, out.size());
          }
          return results.build();
        });
  }

  /** No value's bytes are the start of another's, so inverting them all reverses the order. */
  private static void write(Object value, int flip, ByteArrayOutputStream out) {
    if (value instanceof Bytes text) {
      for (byte each : text.array()) {
        out.write(each ^ flip);
        if (each == 0) {
          out.write(1 ^ flip);
        }
      }
      out.write(flip);
      out.write(flip);
    } else if (value instanceof List<?> parts) {
      for (Object part : parts) {
        out.write((part == null ? 2 : 1) ^ flip);
        if (part != null) {
          write(part, flip, out);
        }
      }
      out.write(flip);
    } else {
      BigInteger number =
          value instanceof Double real
              ? BigInteger.valueOf(Values.orderKey(real))
              : Values.toBigInteger(value);
      byte[] digits = number.toByteArray();
      // The signed length comes first, and decides unless it is equal.
      int length = 0x8000 + (number.signum() < 0 ? -digits.length : digits.length);
      out.write((length >> Byte.SIZE) ^ flip);
      out.write(length ^ flip);
      for (byte each : digits) {
        out.write(each ^ flip);
      }
    }
  }
}

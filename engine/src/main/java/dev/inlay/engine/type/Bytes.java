package dev.inlay.engine.type;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One text or binary value, ordered by its unsigned bytes. Nobody changes the array. */
public record Bytes(byte[] array) implements Comparable<Bytes> {
  public static Bytes utf8(String text) {
    return new Bytes(text.getBytes(StandardCharsets.UTF_8));
  }

  public int length() {
    return array.length;
  }

  @Override
  public int compareTo(Bytes other) {
    return Arrays.compareUnsigned(array, other.array);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Bytes bytes && Arrays.equals(array, bytes.array);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(array);
  }

  /** The bytes read as UTF-8. */
  @Override
  public String toString() {
    return new String(array, StandardCharsets.UTF_8);
  }
}

package dev.inlay.engine.operator.hash;

import dev.inlay.engine.memory.Footprint;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.vector.Vector;
import dev.inlay.engine.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Numbers boxed values densely, NULL first. It serves nested keys and other rare ones. */
final class BoxedCoder implements KeyCoder {
  private static final int BYTES_PER_ENTRY = 64;

  private final DataType type;
  private final Map<Object, Integer> codes = new HashMap<>();
  private final List<@Nullable Object> values = new ArrayList<>();
  private long bytes;

  BoxedCoder(DataType type) {
    this.type = type;
    values.add(null);
  }

  int codeOf(@Nullable Object value) {
    Object key = canonical(value);
    return key == null ? 0 : codes.computeIfAbsent(key, this::add);
  }

  int find(@Nullable Object value) {
    Object key = canonical(value);
    return key == null ? 0 : codes.getOrDefault(key, ABSENT);
  }

  @Nullable Object valueOf(int code) {
    return values.get(code);
  }

  @Override
  public long[] encode(Vector vector) {
    return encode(vector, this::codeOf);
  }

  @Override
  public KeyEncoder newLookup() {
    return vector -> encode(vector, this::find);
  }

  private static long[] encode(Vector vector, ToIntFunction<@Nullable Object> codes) {
    long[] words = new long[vector.size()];
    Arrays.setAll(words, row -> codes.applyAsInt(vector.get(row)));
    return words;
  }

  @Override
  public Vector decode(long[] words) {
    VectorBuilder decoded = VectorBuilder.of(type);
    for (long word : words) {
      decoded.appendValue(valueOf((int) word));
    }
    return decoded.build();
  }

  @Override
  public void fingerprint(long[] words) {
    Arrays.setAll(words, row -> Objects.hashCode(valueOf((int) words[row])));
  }

  @Override
  public long retainedBytes() {
    return bytes;
  }

  private int add(Object value) {
    values.add(value);
    bytes += BYTES_PER_ENTRY + Footprint.ofBoxed(value);
    return values.size() - 1;
  }

  /** Java's equality differs from SQL's only in telling the two zeros apart. */
  private static @Nullable Object canonical(@Nullable Object value) {
    if (value instanceof List<?> parts) {
      List<@Nullable Object> canonical = new ArrayList<>(parts.size());
      parts.forEach(part -> canonical.add(canonical(part)));
      return canonical;
    }
    return value instanceof Double number ? (Object) (number + 0.0) : value;
  }
}

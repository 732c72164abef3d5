package dev.inlay.engine.function.text;

import dev.inlay.engine.function.kernel.Inputs;
import dev.inlay.engine.vector.BytesBuilder;
import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.ValueSize;
import dev.inlay.engine.vector.Vector;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Joins the arguments of each row into one value. */
final class Concatenation {
  private Concatenation() {}

  /**
   * Skips the arguments that are NULL.
   *
   * @param nulls the rows whose result is NULL
   * @param separated whether the first argument goes between each two of the others
   */
  static Vector join(Inputs inputs, boolean @Nullable [] nulls, boolean separated) {
    BytesBuilder results = new BytesBuilder();
    ByteBuffer joined = ByteBuffer.allocate(0);
    long bytes = 0;
    for (int row = 0; row < inputs.size(); row++) {
      if (nulls != null && nulls[row]) {
        results.appendNull();
        continue;
      }
      joined.clear();
      boolean separate = false;
      for (int i = separated ? 1 : 0; i < inputs.count(); i++) {
        if (!inputs.isNull(i, row)) {
          joined = append(separate ? append(joined, inputs, 0, row) : joined, inputs, i, row);
          separate = separated;
        }
      }
      bytes += joined.position();
      ValueSize.checkTogether(bytes);
      results.append(joined.array(), 0, joined.position());
    }
    return results.build();
  }

  private static ByteBuffer append(ByteBuffer buffer, Inputs inputs, int argument, int row) {
    BytesVector text = inputs.bytes(argument);
    int at = row & inputs.mask(argument);
    long needed = (long) buffer.position() + text.length(at);
    ByteBuffer roomy = buffer;
    if (needed > buffer.capacity()) {
      ValueSize.check(needed);
      roomy = ByteBuffer.allocate((int) (needed + needed / 2)).put(buffer.flip());
    }
    return roomy.put(text.data(), text.starts()[at], text.length(at));
  }
}

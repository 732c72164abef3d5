package dev.inlay.connector.orc;

import dev.inlay.engine.error.Limit;
import dev.inlay.lake.bytes.Malformed;
import java.io.IOException;
import org.apache.orc.impl.IntegerReader;
import org.jspecify.annotations.Nullable;

/** The lengths of texts or lists. They are the file's word, so nothing is allocated on it here. */
record Lengths(IntegerReader stored) {
  /** Passes what the lengths measure. */
  interface Contents {
    void skip(long count) throws IOException;
  }

  /** Where each of the next rows starts, and where the last one ends. */
  int[] offsets(int count, boolean @Nullable [] nulls, Contents contents) throws IOException {
    int[] offsets = new int[count + 1];
    long total = 0;
    for (int row = 0; row < count; row++) {
      total = Decoder.isNull(nulls, row) ? total : Math.addExact(total, next());
      offsets[row + 1] = (int) total;
    }
    if (total > Limit.VALUE_SIZE.most()) {
      // If so much is not there, this reports the damage.
      contents.skip(total);
      throw Limit.VALUE_SIZE.exceededBy("The size of its values");
    }
    return offsets;
  }

  long sum(long count) throws IOException {
    long total = 0;
    for (long row = 0; row < count; row++) {
      total = Math.addExact(total, next());
    }
    return total;
  }

  private long next() throws IOException {
    long length = stored.next();
    Malformed.require(length >= 0, "a length is negative");
    return length;
  }
}

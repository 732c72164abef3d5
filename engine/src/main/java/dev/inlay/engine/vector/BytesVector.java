package dev.inlay.engine.vector;

import dev.inlay.engine.type.Bytes;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Text or binary values: row {@code i} is {@code data} from {@code starts[i]} up to {@code
 * ends[i]}. Rows need not touch or be in order, so selecting rows or taking a substring copies no
 * text. A NULL row has some valid range too.
 */
public record BytesVector(
    byte[] data, int[] starts, int[] ends, boolean @Nullable [] nulls, int size) implements Vector {
  public int length(int row) {
    return ends[row] - starts[row];
  }

  /** A row that is not NULL, read as UTF-8. */
  public String text(int row) {
    return new String(data, starts[row], length(row), StandardCharsets.UTF_8);
  }

  @Override
  public boolean isNull(int row) {
    return nulls != null && nulls[row];
  }

  @Override
  public boolean mayHaveNulls() {
    return nulls != null;
  }

  @Override
  public @Nullable Bytes get(int row) {
    return isNull(row) ? null : new Bytes(Arrays.copyOfRange(data, starts[row], ends[row]));
  }

  @Override
  public BytesVector take(int[] rows, int count) {
    int[] takenStarts = new int[count];
    int[] takenEnds = new int[count];
    for (int i = 0; i < count; i++) {
      takenStarts[i] = starts[rows[i]];
      takenEnds[i] = ends[rows[i]];
    }
    return new BytesVector(data, takenStarts, takenEnds, Nulls.take(nulls, rows, count), count);
  }

  @Override
  public long retainedBytes() {
    return data.length + 2L * Integer.BYTES * starts.length + Nulls.bytes(nulls);
  }
}

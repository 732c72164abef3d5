package dev.inlay.engine.vector;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lists or maps: row {@code i} is {@code elements} from {@code offsets[i]} up to {@code offsets[i +
 * 1]}. A NULL row has no elements.
 */
public record ListVector(int[] offsets, Vector elements, boolean @Nullable [] nulls, int size)
    implements Vector {
  public int length(int row) {
    return offsets[row + 1] - offsets[row];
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
  public @Nullable List<@Nullable Object> get(int row) {
    if (isNull(row)) {
      return null;
    }
    List<@Nullable Object> values = new ArrayList<>(length(row));
    long bytes = 0;
    for (int i = offsets[row]; i < offsets[row + 1]; i++) {
      // Elements may share their text, and their boxes do not.
      Object element = elements.get(i);
      bytes += ValueSize.of(element);
      ValueSize.check(bytes);
      values.add(element);
    }
    return values;
  }

  @Override
  public ListVector take(int[] rows, int count) {
    int[] takenOffsets = new int[count + 1];
    long total = 0;
    for (int i = 0; i < count; i++) {
      total += length(rows[i]);
      takenOffsets[i + 1] = (int) total;
    }
    if (total > offsets[size]) {
      // A long list is repeated for many rows.
      ValueSize.checkTogether(total * Long.BYTES);
    }
    int[] positions = new int[Math.toIntExact(total)];
    for (int i = 0; i < count; i++) {
      int shift = offsets[rows[i]] - takenOffsets[i];
      for (int at = takenOffsets[i]; at < takenOffsets[i + 1]; at++) {
        positions[at] = at + shift;
      }
    }
    return new ListVector(
        takenOffsets,
        elements.take(positions, positions.length),
        Nulls.take(nulls, rows, count),
        count);
  }

  @Override
  public long retainedBytes() {
    return (long) Integer.BYTES * offsets.length + elements.retainedBytes() + Nulls.bytes(nulls);
  }
}

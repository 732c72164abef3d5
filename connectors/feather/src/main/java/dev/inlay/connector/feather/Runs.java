package dev.inlay.connector.feather;

import dev.inlay.engine.vector.DictionaryVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.Malformed;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Decodes a run-end encoded array. Each run's value is read once, as an entry of a dictionary. */
final class Runs implements Layout.Decoder {
  private final Integers stored;
  private final Buffer ends;
  private final int count;
  private final OpenArray values;

  /** The run that the last row was in, and its rows. */
  private int run = -1;

  private long start;
  private long end;

  Runs(OpenArray array, Integers stored) {
    OpenArray runEnds = array.child(0);
    this.stored = stored;
    this.ends = runEnds.buffer(0);
    this.count = runEnds.length();
    this.values = array.child(1);
    Malformed.require(values.length() >= count, "a run has no value");
  }

  @Override
  public Vector decode(int[] rows, boolean @Nullable [] nulls) {
    int[] ids = new int[rows.length];
    int[] runs = new int[rows.length];
    int found = 0;
    for (int i = 0; i < rows.length; i++) {
      int own = rows[i] < 0 ? -1 : runOf(rows[i]);
      if (found == 0 || runs[found - 1] != own) {
        runs[found++] = own;
      }
      ids[i] = found - 1;
    }
    Vector entries = values.read(Arrays.copyOf(runs, found)).flatten();
    return found == rows.length ? entries : new DictionaryVector(entries, ids, rows.length);
  }

  private int runOf(int row) {
    if (row < start || row >= end) {
      run = row == end ? run + 1 : search(row);
      Malformed.require(run < count, "the runs end before their array does");
      start = run == 0 ? 0 : stored.get(ends, run - 1L);
      end = stored.get(ends, run);
      Malformed.require(start <= row && row < end, "the runs are out of order");
    }
    return run;
  }

  /** The first run that ends after a row. It strides forwards first, since that is likely near. */
  private int search(int row) {
    int low = row > end ? run + 1 : 0;
    int high = row > end ? low : run;
    for (long stride = 1; high < count && stored.get(ends, high) <= row; stride *= 2) {
      low = high + 1;
      high = (int) Math.min(count, high + stride);
    }
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (stored.get(ends, middle) <= row) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}

package dev.inlay.engine.vector;

import org.jspecify.annotations.Nullable;

/** Reads a range of rows that are already in memory, a batch at a time. */
public final class SliceReader implements BatchReader {
  /** Rows that can be read by position. */
  public interface Rows {
    Batch read(int first, int count);
  }

  private final Rows rows;
  private final int end;
  private final Runnable onClose;
  private int position;

  public SliceReader(Rows rows, int first, int end, Runnable onClose) {
    this.rows = rows;
    this.position = first;
    this.end = end;
    this.onClose = onClose;
  }

  /** Cuts a batch of any size into ones that operators accept. */
  public static BatchReader of(Batch batch) {
    return new SliceReader(batch::slice, 0, batch.size(), () -> {});
  }

  @Override
  public @Nullable Batch next() {
    int count = Math.min(Batch.MAX_ROWS, end - position);
    position += count;
    return count == 0 ? null : rows.read(position - count, count);
  }

  @Override
  public void close() {
    onClose.run();
  }
}

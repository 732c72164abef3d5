package dev.inlay.connector.avro;

import dev.inlay.engine.error.Limit;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.Claims;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Appends encoded values to a vector. Each growth is claimed before it is allocated. */
abstract class Decoder {
  private static final int FIRST_CAPACITY = 16;

  /** A value or its two offsets, and a null flag, with the smaller arrays that they replace. */
  private static final long BYTES_PER_ROW = 16;

  final Claims claims;

  private boolean @Nullable [] nulls;
  private int size;
  private int capacity;

  Decoder(Claims claims) {
    this.claims = claims;
  }

  /** Appends the next value. */
  abstract void read(Input in);

  abstract void resize(int rows);

  abstract Vector build();

  void addNull() {
    int row = addRow();
    if (nulls == null) {
      nulls = new boolean[capacity];
    }
    nulls[row] = true;
  }

  final int size() {
    return size;
  }

  final boolean @Nullable [] nulls() {
    return nulls;
  }

  /** Returns the new row's position. It may replace the arrays, so call it before naming one. */
  final int addRow() {
    if (size == capacity) {
      grow();
    }
    return size++;
  }

  private void grow() {
    Limit.VALUE_SIZE.check(size + 1L, "a list");
    int rows = Math.max(FIRST_CAPACITY, capacity * (capacity < Batch.MAX_ROWS ? 4 : 2));
    claims.add(BYTES_PER_ROW * (rows - capacity));
    capacity = rows;
    nulls = nulls == null ? null : Arrays.copyOf(nulls, rows);
    resize(rows);
  }
}

package dev.inlay.lake.index.format;

import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.ByteSink;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Cuts a column's keys, which come in order, into blocks. It holds one block at a time. */
public final class ColumnWriter {
  /** Small enough to decode in the time that opening the file takes. */
  private static final int FIRST_BLOCK_BYTES = 16 << 10;

  private static final int MAX_BLOCK_BYTES = Block.MAX_FRAME_BYTES / 2;

  /** Blocks double in size after each this many, so that the root stays small. */
  private static final int BLOCKS_PER_SIZE = 2048;

  /** Keys that share long prefixes are small as stored, and this bounds them as decoded. */
  private static final int MAX_EXPANSION = 8;

  private final ColumnName name;
  private final SidecarWriter sidecar;
  private final KeyFilter filter;
  private final List<Section> blocks = new ArrayList<>();
  private final ByteSink fences = new ByteSink();
  private final IntStream.Builder fenceStarts = IntStream.builder().add(0);
  private final LongStream.Builder rowsBefore = LongStream.builder().add(0);

  private final ByteSink keys = new ByteSink();
  private final ByteSink numbers = new ByteSink();
  private final ByteSink positionsOfKey = new ByteSink();
  private ByteSink key = new ByteSink();
  private ByteSink previous = new ByteSink();

  private int blockBytes = FIRST_BLOCK_BYTES;
  private int keysInBlock;
  private int decodedKeyBytes;
  private int rowsOfKey;
  private long lastPosition;
  private long rows;
  private long distinct;

  ColumnWriter(ColumnName name, long expectedRows, SidecarWriter sidecar) {
    this.name = name;
    this.sidecar = sidecar;
    this.filter = KeyFilter.forRows(expectedRows);
  }

  /** Adds the next values, with NULL before all others, and the position of each. */
  public void add(Vector values, long[] positions) {
    Vector flat = values.flatten();
    for (int row = 0; row < flat.size(); row++) {
      Keys.encode(flat, row, key);
      add(positions[row]);
      ByteSink spare = previous;
      previous = key;
      key = spare;
    }
  }

  public void finish() {
    if (keysInBlock > 0) {
      endBlock();
    }
    byte[] bits = filter.shrinkTo(distinct);
    SortedKeys sorted = new SortedKeys(fences.toArray(), fenceStarts.build().toArray());
    sidecar.add(new ColumnIndex(name, sorted, blocks, rowsBefore.build().toArray()), () -> bits);
  }

  private void add(long position) {
    int differs =
        rows == 0
            ? 0
            : Arrays.mismatch(previous.data(), 0, previous.size(), key.data(), 0, key.size());
    if (rows > 0 && differs >= 0 && byteAt(key, differs) < byteAt(previous, differs)) {
      // A lookup would miss rows.
      throw new IllegalStateException("The keys of " + name + " are out of order");
    }
    if (differs >= 0) {
      distinct++;
      filter.add(key);
    }
    if (isFull()) {
      endBlock();
    }
    if (keysInBlock == 0) {
      // The shortest start of the key that is above the one before it.
      fences.write(key.data(), 0, differs < 0 ? key.size() : Math.min(key.size(), differs + 1));
      fenceStarts.add(fences.size());
      startKey(0);
    } else if (differs >= 0) {
      endKey();
      startKey(differs);
    }
    positionsOfKey.writeZigzag(position - lastPosition);
    lastPosition = position;
    rowsOfKey++;
    rows++;
  }

  /** The end of a key is below every byte. */
  private static int byteAt(ByteSink key, int at) {
    return at < key.size() ? key.data()[at] & 0xFF : -1;
  }

  private boolean isFull() {
    return keys.size() + numbers.size() + positionsOfKey.size() >= blockBytes
        || decodedKeyBytes >= MAX_EXPANSION * blockBytes;
  }

  private void startKey(int shared) {
    SortedKeys.write(key.data(), 0, key.size(), shared, keys);
    decodedKeyBytes += key.size();
    keysInBlock++;
  }

  private void endKey() {
    numbers.writeVarint(rowsOfKey);
    numbers.write(positionsOfKey);
    positionsOfKey.resize(0);
    rowsOfKey = 0;
  }

  private void endBlock() {
    endKey();
    ByteSink counted = new ByteSink();
    counted.writeVarint(keysInBlock);
    counted.write(numbers);
    ByteSink stored = new ByteSink();
    Frames.write(keys, stored);
    Frames.write(counted, stored);
    blocks.add(sidecar.append(stored.data(), stored.size()));
    rowsBefore.add(rows);
    keys.resize(0);
    numbers.resize(0);
    keysInBlock = 0;
    decodedKeyBytes = 0;
    lastPosition = 0;
    if (blocks.size() % BLOCKS_PER_SIZE == 0) {
      blockBytes = Math.min(MAX_BLOCK_BYTES, 2 * blockBytes);
    }
  }
}

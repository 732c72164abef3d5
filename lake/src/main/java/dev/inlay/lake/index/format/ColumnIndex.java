package dev.inlay.lake.index.format;

import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.ByteSink;
import dev.inlay.lake.bytes.Malformed;
import java.util.ArrayList;
import java.util.List;

/**
 * What a sidecar's root says of one column: where its blocks lie, how many rows each has, and a
 * fence for each. No key of a block is below its fence, or above the next.
 */
public final class ColumnIndex {
  private static final int BYTES_PER_BLOCK = 48;

  /** The least that a block's fence, section and rows take in the root. */
  private static final int MIN_STORED_BYTES_PER_BLOCK = 8;

  private final ColumnName name;
  private final SortedKeys fences;
  private final List<Section> blocks;

  /** How many rows the blocks before each have, and at the end how many all have. */
  private final long[] rowsBefore;

  ColumnIndex(ColumnName name, SortedKeys fences, List<Section> blocks, long[] rowsBefore) {
    this.name = name;
    this.fences = fences;
    this.blocks = blocks;
    this.rowsBefore = rowsBefore;
  }

  /** Its blocks start at {@code start} of the sidecar, and must end by {@code end}. */
  static ColumnIndex read(ByteCursor in, long start, long end, int maxFenceBytes) {
    ColumnName name = ColumnName.read(in);
    int count = in.readCount(in.remaining() / MIN_STORED_BYTES_PER_BLOCK);
    SortedKeys fences = SortedKeys.read(in, count, maxFenceBytes);
    List<Section> blocks = new ArrayList<>(count);
    long[] rowsBefore = new long[count + 1];
    for (int i = 0; i < count; i++) {
      blocks.add(Section.read(in, i == 0 ? start : blocks.get(i - 1).end(), end));
      int rows = in.readCount(Block.MAX_FRAME_BYTES);
      Malformed.require(rows > 0 && blocks.get(i).length() > 0, "a block is empty");
      rowsBefore[i + 1] = rowsBefore[i] + rows;
    }
    return new ColumnIndex(name, fences, blocks, rowsBefore);
  }

  void write(ByteSink out) {
    name.write(out);
    out.writeVarint(blocks.size());
    fences.write(out);
    for (int i = 0; i < blocks.size(); i++) {
      blocks.get(i).write(out);
      out.writeVarint(rows(i, i + 1));
    }
  }

  public ColumnName name() {
    return name;
  }

  public List<Section> blocks() {
    return blocks;
  }

  /** Decodes the bytes of one of its blocks, whose positions must be below {@code end}. */
  public Block decode(int number, ByteCursor stored, long end) {
    Block block = Block.read(stored, (int) rows(number, number + 1), end);
    SortedKeys keys = block.keys();
    Malformed.require(
        keys.compare(0, fences, number) >= 0
            && (number + 1 == blocks.size()
                || keys.compare(keys.count() - 1, fences, number + 1) <= 0),
        "a block has keys outside its fences");
    return block;
  }

  /** The first block that may have a key of the range. */
  public int firstBlock(KeyRange range) {
    return Math.max(0, fences.below(range.from()) - 1);
  }

  /** The first block after those that may. All between the outer two lie wholly in the range. */
  public int endBlock(KeyRange range) {
    return fences.below(range.to());
  }

  /** How many rows the blocks from one up to another have. */
  public long rows(int from, int to) {
    return from < to ? rowsBefore[to] - rowsBefore[from] : 0;
  }

  long rows() {
    return rows(0, blocks.size());
  }

  int fenceBytes() {
    return fences.data().length;
  }

  public long storedBytes() {
    return blocks.isEmpty() ? 0 : blocks.get(blocks.size() - 1).end() - blocks.get(0).offset();
  }

  /** The same index, with its blocks at other places. */
  ColumnIndex movedTo(List<Section> places) {
    return new ColumnIndex(name, fences, places, rowsBefore);
  }

  long retainedBytes() {
    return name.retainedBytes() + fences.retainedBytes() + (long) BYTES_PER_BLOCK * blocks.size();
  }
}

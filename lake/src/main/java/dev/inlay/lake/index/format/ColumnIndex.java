package dev.inlay.lake.index.format;

import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.ByteSink;
import java.util.ArrayList;
import java.util.List;

/**
 * What a sidecar's root says of one column: where its blocks lie, how many rows each has, and a
 * fence for each. No key of a block is below its fence, or above the next.
 */
public final class ColumnIndex {
  private static final int BYTES_PER_BLOCK = 48;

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
  static ColumnIndex read(ByteCursor in, long start, long end) {
    ColumnName name = ColumnName.read(in);
    int count = in.readCount(in.remaining() / Long.BYTES);
    SortedKeys fences = SortedKeys.read(in, count, Section.MAX_BYTES);
    List<Section> blocks = new ArrayList<>(count);
    long[] rowsBefore = new long[count + 1];
    for (int i = 0; i < count; i++) {
      blocks.add(Section.read(in, i == 0 ? start : blocks.get(i - 1).end(), end));
      rowsBefore[i + 1] = rowsBefore[i] + in.readCount(Section.MAX_BYTES);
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

  public long storedBytes() {
    return blocks.isEmpty() ? 0 : blocks.get(blocks.size() - 1).end() - blocks.get(0).offset();
  }

  /** The same index, with its blocks at other places. */
  ColumnIndex movedTo(List<Section> places) {
    return new ColumnIndex(name, fences, places, rowsBefore);
  }

  long retainedBytes() {
    return fences.retainedBytes() + (long) BYTES_PER_BLOCK * blocks.size();
  }
}

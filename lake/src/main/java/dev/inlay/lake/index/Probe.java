package dev.inlay.lake.index;

import dev.inlay.lake.index.format.Block;
import dev.inlay.lake.index.format.ColumnIndex;
import dev.inlay.lake.index.format.KeyFilter;
import dev.inlay.lake.index.format.KeyRange;
import dev.inlay.lake.index.format.Section;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a sidecar can answer a part of a condition, worked out from its root before any block. */
sealed interface Probe {
  /** No fewer rows will be found. For an AND, no fewer will be looked at. */
  long atLeast();

  /** No more rows will be found. */
  long atMost();

  Stream<Leaf> leaves();

  /** The positions in order, or null if there are more than {@code limit}. */
  long @Nullable [] run(Function<Section, Block> blocks, long limit);

  /**
   * The rows whose key is in one of some ranges.
   *
   * @param column the scan's
   * @param slot the position of the index in its sidecar
   */
  record Leaf(int column, int slot, ColumnIndex index, List<KeyRange> ranges) implements Probe {
    Leaf without(KeyFilter filter) {
      return new Leaf(column, slot, index, ranges.stream().filter(filter::mayHave).toList());
    }

    BitSet blocks() {
      BitSet blocks = new BitSet();
      for (KeyRange range : ranges) {
        int first = index.firstBlock(range);
        blocks.set(first, Math.max(first, index.endBlock(range)));
      }
      return blocks;
    }

    long storedBytes() {
      return blocks().stream().mapToLong(block -> index.blocks().get(block).length()).sum();
    }

    @Override
    public long atLeast() {
      long rows = 0;
      for (KeyRange range : ranges) {
        rows += index.rows(index.firstBlock(range) + 1, index.endBlock(range) - 1);
      }
      return rows;
    }

    @Override
    public long atMost() {
      return blocks().stream().mapToLong(block -> index.rows(block, block + 1)).sum();
    }

    @Override
    public Stream<Leaf> leaves() {
      return Stream.of(this);
    }

    @Override
    public long @Nullable [] run(Function<Section, Block> blocks, long limit) {
      List<long[]> found = new ArrayList<>();
      long total = 0;
      // The ranges rise, so one decoded block is enough to hold.
      Block block = null;
      int held = -1;
      for (KeyRange range : ranges) {
        for (int i = index.firstBlock(range), end = index.endBlock(range); i < end; i++) {
          if (block == null || i != held) {
            block = blocks.apply(index.blocks().get(i));
            held = i;
          }
          long[] positions = block.find(range);
          total += positions.length;
          if (total > limit) {
            return null;
          }
          found.add(positions);
        }
      }
      return Positions.union(found);
    }
  }

  /** The rows that every part finds. A part that finds too many is left to the scan. */
  record All(List<Probe> parts) implements Probe {
    @Override
    public long atLeast() {
      return parts.stream().mapToLong(Probe::atLeast).min().orElse(0);
    }

    @Override
    public long atMost() {
      return parts.stream().mapToLong(Probe::atMost).min().orElse(0);
    }

    @Override
    public Stream<Leaf> leaves() {
      return parts.stream().flatMap(Probe::leaves);
    }

    @Override
    public long @Nullable [] run(Function<Section, Block> blocks, long limit) {
      return parts.stream()
          .map(part -> part.run(blocks, limit))
          .filter(Objects::nonNull)
          .reduce(Positions::intersect)
          .orElse(null);
    }
  }

  /** The rows that any part finds. */
  record Any(List<Probe> parts) implements Probe {
    @Override
    public long atLeast() {
      return parts.stream().mapToLong(Probe::atLeast).max().orElse(0);
    }

    @Override
    public long atMost() {
      return parts.stream().mapToLong(Probe::atMost).sum();
    }

    @Override
    public Stream<Leaf> leaves() {
      return parts.stream().flatMap(Probe::leaves);
    }

    @Override
    public long @Nullable [] run(Function<Section, Block> blocks, long limit) {
      List<long[]> found = new ArrayList<>();
      long total = 0;
      for (Probe part : parts) {
        long[] positions = part.run(blocks, limit);
        // Parts that overlap still cost their sum.
        total += positions == null ? 0 : positions.length;
        if (positions == null || total > 2 * limit) {
          return null;
        }
        found.add(positions);
      }
      long[] union = Positions.union(found);
      return union.length > limit ? null : union;
    }
  }
}

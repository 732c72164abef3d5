package dev.inlay.lake.parquet;

import dev.inlay.engine.condition.Range;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.Counter;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.Allowance;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.format.ColumnReader;
import dev.inlay.lake.format.FileColumn;
import dev.inlay.lake.format.OpenRowGroup;
import dev.inlay.lake.format.PageFacts;
import dev.inlay.lake.parquet.column.ChunkReader;
import dev.inlay.lake.parquet.column.HeaderIndex;
import dev.inlay.lake.parquet.column.SlicedColumnReader;
import dev.inlay.lake.parquet.metadata.BloomFilter;
import dev.inlay.lake.parquet.metadata.Chunk;
import dev.inlay.lake.parquet.metadata.PageIndex;
import dev.inlay.lake.parquet.metadata.Place;
import dev.inlay.lake.parquet.schema.Node;
import dev.inlay.lake.storage.ByteRange;
import dev.inlay.lake.storage.RangeReader;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Fetches a row group's evidence and data, and gives any damage that it meets its place. */
final class OpenParquetRowGroup implements OpenRowGroup {
  private final ParquetRowGroup group;
  private final QueryContext context;
  private final Allowance memory;
  private final RangeReader input;
  private final List<ChunkReader> readers = new ArrayList<>();
  private final List<SlicedColumnReader> sliced = new ArrayList<>(0);

  /** Readers that fetched a dictionary, kept so that the column is then read with that very one. */
  private final Map<Integer, ChunkReader> unread = new HashMap<>();

  /** The leaves whose page index has been handed out. */
  private final BitSet indexed = new BitSet();

  OpenParquetRowGroup(ParquetRowGroup group, RangeReader input, QueryContext context) {
    this.group = group;
    this.context = context;
    this.memory = Allowance.of(context.memory());
    this.input = input;
  }

  @Override
  public boolean excludes(FileColumn column, List<Object> values) {
    if (!(group.node(column) instanceof Node.Leaf leaf)) {
      return false;
    }
    BloomFilter filter = BloomFilter.of(group.file(), input, group.chunk(leaf));
    if (filter != null && filter.isDamaged()) {
      warn(leaf, "bloom filter");
    }
    return filter != null && filter.lacks(values, leaf);
  }

  @Override
  public @Nullable Vector dictionary(FileColumn column) {
    if (group.node(column) instanceof Node.Leaf leaf && hasWholeDictionary(group.chunk(leaf))) {
      try {
        return unread.computeIfAbsent(leaf.index(), index -> newChunkReader(leaf)).entries();
      } catch (Malformed e) {
        // A chunk of NULLs needs no dictionary. If a row does, reading it reports the damage.
        unread.remove(leaf.index());
      } catch (InlayException | OutOfMemoryError e) {
        throw place(leaf).explain(e);
      }
    }
    return null;
  }

  @Override
  public List<PageFacts> pages(FileColumn column) {
    if (!(group.node(column) instanceof Node.Leaf leaf) || context.memo().wasMisled()) {
      return List.of();
    }
    Chunk chunk = group.chunk(leaf);
    if (chunk.columnIndex() == null) {
      return HeaderIndex.of(group.file(), input, chunk).pages();
    }
    PageIndex index = PageIndex.of(group.file(), input, chunk);
    if (index.isDamaged()) {
      warn(leaf, "page index");
    } else if (index.pages().size() > 1) {
      indexed.set(leaf.index());
    }
    return index.pages();
  }

  @Override
  public ColumnReader reader(FileColumn column) {
    Node node = group.node(column);
    if (node instanceof Node.Leaf leaf && !group.chunk(leaf).map().slices().isEmpty()) {
      SlicedColumnReader reader = new SlicedColumnReader(group.file(), input, group.chunk(leaf));
      sliced.add(reader);
      return new GuardedReader(reader, node, List.of(), this);
    }
    List<ChunkReader> chunks = new ArrayList<>();
    for (Node.Leaf leaf : node.leaves()) {
      ChunkReader started = unread.remove(leaf.index());
      chunks.add(started == null ? newChunkReader(leaf) : started);
    }
    return new GuardedReader(GuardedReader.unguarded(node, chunks), node, chunks, this);
  }

  @Override
  public List<ByteRange> evidenceBytes(FileColumn column, boolean forValues) {
    return group.node(column) instanceof Node.Leaf leaf
        ? bytes(leaf).evidence(forValues)
        : List.of();
  }

  @Override
  public List<ByteRange> pageMapBytes(FileColumn column) {
    return group.node(column).leaves().stream()
        .flatMap(leaf -> bytes(leaf).pageMap().stream())
        .toList();
  }

  @Override
  public List<ByteRange> dataBytes(FileColumn column, List<Range> rows) {
    return group.node(column).leaves().stream()
        .flatMap(leaf -> bytes(leaf).data(rows).stream())
        .toList();
  }

  @Override
  public boolean decodedData() {
    return readers.stream().anyMatch(ChunkReader::decodedData)
        || sliced.stream().anyMatch(SlicedColumnReader::decodedData);
  }

  @Override
  public void close() {
    if (decodedData()) {
      context
          .counters()
          .add(Counter.PAGES_SKIPPED, readers.stream().mapToLong(ChunkReader::pagesSkipped).sum());
    }
    readers.forEach(ChunkReader::close);
    readers.clear();
    sliced.forEach(SlicedColumnReader::close);
    sliced.clear();
    input.close();
  }

  private ChunkBytes bytes(Node.Leaf leaf) {
    return new ChunkBytes(group.file(), input, group.chunk(leaf));
  }

  private boolean hasWholeDictionary(Chunk chunk) {
    return chunk.allCoded()
        && (input.atHand(chunk.start()) > 0
            || ChunkReader.hasCachedDictionary(group.file(), chunk));
  }

  private ChunkReader newChunkReader(Node.Leaf leaf) {
    ChunkReader reader =
        new ChunkReader(group.file(), input, group.chunk(leaf), memory, context.cancellation());
    readers.add(reader);
    return reader;
  }

  /** Whether rows may have been left out on the word of a column's page index. */
  boolean mayHaveSkippedBy(Node node) {
    return node instanceof Node.Leaf leaf && indexed.get(leaf.index());
  }

  void warn(Node node, String structure) {
    context.warnings().add(place(node).ignored(structure));
  }

  Place place(Node node) {
    String column =
        node instanceof Node.Leaf leaf
            ? leaf.name()
            : node.leaves().get(0).name().split("\\.", 2)[0];
    return Place.of(group.file(), group.ordinal(), column);
  }
}

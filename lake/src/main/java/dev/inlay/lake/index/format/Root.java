package dev.inlay.lake.index.format;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.error.Limit;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.ByteSink;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.format.FileColumn;
import dev.inlay.lake.format.RowGroup;
import dev.inlay.lake.storage.RangeReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The end of a sidecar, which locates all the rest. Before it lie each column's blocks, then the
 * page maps, then each column's filter, so that one read of the tail tends to bring those too.
 *
 * @param positions every position in a block is below this
 * @param filters one for each column, which is empty if it has too many keys for one
 */
public record Root(
    Fingerprint data,
    long positions,
    List<ColumnIndex> columns,
    Section pageMaps,
    List<Section> filters) {
  public static final int VERSION = 1;

  /** A sidecar starts and ends with these. */
  static final byte[] MAGIC = "INLAYIDX".getBytes(StandardCharsets.US_ASCII);

  /** The root's length and checksum, the version, and the magic. */
  private static final int TRAILER = 3 * Integer.BYTES + MAGIC.length;

  /** A block takes more of a sidecar than this part of the longest fence. */
  private static final int MAX_FENCE_EXPANSION = 64;

  /** Fails with {@link Malformed} if the sidecar is cut, damaged or of another version. */
  public static Root read(RangeReader sidecar, long size) {
    Malformed.require(size >= MAGIC.length + TRAILER, "it is cut short");
    byte[] trailer = new byte[TRAILER];
    sidecar.read(size - TRAILER, trailer, 0, TRAILER);
    Malformed.require(
        Arrays.equals(trailer, TRAILER - MAGIC.length, TRAILER, MAGIC, 0, MAGIC.length),
        "it is cut short, or no sidecar");
    int version = ByteCursor.intAt(trailer, 2 * Integer.BYTES);
    Malformed.require(version == VERSION, "it has format " + version + ", not " + VERSION);
    int length = ByteCursor.intAt(trailer, 0);
    long start = size - TRAILER - length;
    Malformed.require(
        length >= 0 && length <= Section.MAX_BYTES && start >= MAGIC.length,
        "its root does not fit the file");
    int checksum = ByteCursor.intAt(trailer, Integer.BYTES);
    return parse(new Section(start, length, checksum).fetch(sidecar), start);
  }

  private static Root parse(ByteCursor in, long end) {
    Fingerprint data = Fingerprint.read(in);
    long positions = in.readCount(Long.MAX_VALUE);
    List<ColumnIndex> columns = readColumns(in, end, positions);
    long offset = MAGIC.length + columns.stream().mapToLong(ColumnIndex::storedBytes).sum();
    Section pageMaps = Section.read(in, offset, end);
    offset = pageMaps.end();
    List<Section> filters = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      filters.add(Section.read(in, offset, end));
      offset = filters.get(i).end();
    }
    Malformed.require(offset == end && in.remaining() == 0, "its parts do not add up to its size");
    return new Root(data, positions, columns, pageMaps, filters);
  }

  private static List<ColumnIndex> readColumns(ByteCursor in, long end, long positions) {
    List<ColumnIndex> columns = new ArrayList<>();
    Set<FileColumn> seen = new HashSet<>();
    long offset = MAGIC.length;
    int fenceBytes =
        (int) Math.min(Section.MAX_BYTES, MAX_FENCE_EXPANSION * (end + in.remaining()));
    for (long count = in.readCount(Limit.COLUMNS.most()); count > 0; count--) {
      ColumnIndex column = ColumnIndex.read(in, offset, end, fenceBytes);
      columns.add(column);
      Malformed.require(seen.add(column.name().column()), "it has a column twice");
      Malformed.require(
          column.rows() == columns.get(0).rows() && column.rows() <= positions,
          "a column has the wrong number of rows");
      offset += column.storedBytes();
      fenceBytes -= column.fenceBytes();
    }
    Malformed.require(!columns.isEmpty(), "it has no column");
    return columns;
  }

  /** The root and the trailer. */
  ByteSink toBytes() {
    ByteSink out = new ByteSink();
    data.write(out);
    out.writeVarint(positions);
    out.writeVarint(columns.size());
    columns.forEach(column -> column.write(out));
    pageMaps.write(out);
    filters.forEach(filter -> filter.write(out));
    int length = out.size();
    long fenceBytes = columns.stream().mapToLong(ColumnIndex::fenceBytes).sum();
    if (Math.max(length, fenceBytes) > Section.MAX_BYTES) {
      throw new InlayException(
          ErrorCode.LIMIT_EXCEEDED, "The root of a sidecar would pass 64 MB. Index fewer columns");
    }
    int checksum = Section.checksum(out.data(), length);
    out.writeNumber(length, Integer.BYTES);
    out.writeNumber(checksum, Integer.BYTES);
    out.writeNumber(VERSION, Integer.BYTES);
    out.write(MAGIC, 0, MAGIC.length);
    return out;
  }

  /** The rows of the data file, each of which every column has once. */
  public long rows() {
    return columns.get(0).rows();
  }

  /** The position in {@link #columns} of a column's index, or -1. */
  public int find(FileColumn column) {
    for (int i = 0; i < columns.size(); i++) {
      if (columns.get(i).name().column().equals(column)) {
        return i;
      }
    }
    return -1;
  }

  /** Decodes every other part in the order of the file, and fails as a lookup would. */
  public void verify(RangeReader sidecar, List<RowGroup> groups) {
    for (ColumnIndex column : columns) {
      for (int number = 0; number < column.blocks().size(); number++) {
        column.decode(number, column.blocks().get(number).fetch(sidecar), positions);
      }
    }
    PageMaps maps = PageMaps.read(pageMaps.fetch(sidecar), data.size(), groups.size());
    for (int ordinal = 0; ordinal < groups.size(); ordinal++) {
      maps.inform(groups.get(ordinal), ordinal);
    }
    filters.forEach(filter -> KeyFilter.read(filter.fetch(sidecar)));
  }

  public long retainedBytes() {
    return data.version().length() + columns.stream().mapToLong(ColumnIndex::retainedBytes).sum();
  }
}

package dev.inlay.lake.index.format;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.ByteSink;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.format.FileColumn;
import dev.inlay.lake.storage.RangeReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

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
    List<ColumnIndex> columns = new ArrayList<>();
    long offset = MAGIC.length;
    for (int count = in.readCount(in.remaining()); count > 0; count--) {
      ColumnIndex column = ColumnIndex.read(in, offset, end);
      columns.add(column);
      offset += column.storedBytes();
    }
    Section pageMaps = Section.read(in, offset, end);
    offset = pageMaps.end();
    List<Section> filters = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      filters.add(Section.read(in, offset, end));
      offset = filters.get(i).end();
    }
    Malformed.require(offset == end, "its parts do not add up to its size");
    return new Root(data, positions, columns, pageMaps, filters);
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
    if (length > Section.MAX_BYTES) {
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

  /** The position in {@link #columns} of a column's index, or -1. */
  public int find(FileColumn column) {
    for (int i = 0; i < columns.size(); i++) {
      if (columns.get(i).name().column().equals(column)) {
        return i;
      }
    }
    return -1;
  }

  /** Every part that it locates, in the order of the file. */
  public List<Section> sections() {
    List<Section> sections = new ArrayList<>();
    columns.forEach(column -> sections.addAll(column.blocks()));
    sections.add(pageMaps);
    sections.addAll(filters);
    return sections;
  }

  public long retainedBytes() {
    return columns.stream().mapToLong(ColumnIndex::retainedBytes).sum();
  }
}

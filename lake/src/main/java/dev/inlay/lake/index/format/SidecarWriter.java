package dev.inlay.lake.index.format;

import dev.inlay.lake.bytes.ByteSink;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.Upload;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Writes a sidecar from front to back: its columns one at a time, and then the rest. */
public final class SidecarWriter {
  private final Upload upload;
  private final List<ColumnIndex> columns = new ArrayList<>();
  private final List<Supplier<byte[]>> filters = new ArrayList<>();
  private long size;

  public SidecarWriter(Upload upload) {
    this.upload = upload;
    append(Root.MAGIC, Root.MAGIC.length);
  }

  /** Starts a column of a file with this many rows. It must be finished before the next starts. */
  public ColumnWriter column(ColumnName name, long rows) {
    return new ColumnWriter(name, rows, this);
  }

  /**
   * Takes over a column of another sidecar of the same data, which is read in order until the end.
   */
  public void copy(Root root, int column, RangeReader sidecar) {
    List<Section> blocks = new ArrayList<>();
    for (Section block : root.columns().get(column).blocks()) {
      blocks.add(append(block.fetch(sidecar).data(), block.length()));
    }
    Section filter = root.filters().get(column);
    add(root.columns().get(column).movedTo(blocks), () -> filter.copy(sidecar));
  }

  /** Makes the sidecar appear, and returns its size. {@code maps} are page maps as stored. */
  public long finish(Fingerprint data, long positions, byte[] maps) {
    Section pageMaps = append(maps, maps.length);
    List<Section> placed = new ArrayList<>();
    filters.stream().map(Supplier::get).forEach(bits -> placed.add(append(bits, bits.length)));
    ByteSink root = new Root(data, positions, columns, pageMaps, placed).toBytes();
    append(root.data(), root.size());
    upload.finish();
    return size;
  }

  void add(ColumnIndex column, Supplier<byte[]> filter) {
    columns.add(column);
    filters.add(filter);
  }

  Section append(byte[] bytes, int length) {
    Section section = new Section(size, length, Section.checksum(bytes, length));
    upload.write(bytes, 0, length);
    size += length;
    return section;
  }
}

package dev.inlay.lake.index.format;

import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.ByteSink;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.cache.FileCache;
import dev.inlay.lake.format.RowGroup;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** For each row group, what {@link RowGroup#mapPages} found. Only its format can read that. */
public record PageMaps(List<byte[]> groups) implements FileCache.Part {
  public static final PageMaps NONE = new PageMaps(List.of());

  private static final int BYTES_PER_GROUP = 24;

  /** A map is smaller than the page headers that it stands for, but for a tiny file's. */
  private static final int SLACK_BYTES = 64 << 10;

  /** Decodes the maps of a data file of this many bytes and row groups. */
  public static PageMaps read(ByteCursor stored, long fileBytes, int rowGroups) {
    if (stored.remaining() == 0) {
      return NONE;
    }
    ByteCursor in = Frames.read(stored, fileBytes + SLACK_BYTES);
    Malformed.require(in.readVarint() == rowGroups, "its page maps are of other row groups");
    List<byte[]> groups = new ArrayList<>();
    while (groups.size() < rowGroups) {
      int from = in.advance(in.readInt());
      groups.add(Arrays.copyOfRange(in.data(), from, in.position()));
    }
    Malformed.require(
        stored.remaining() + in.remaining() == 0, "its page maps have bytes left over");
    return new PageMaps(groups);
  }

  /** Maps that are of no use, or too large to be worth their memory, take no bytes. */
  public byte[] toBytes() {
    ByteSink plain = new ByteSink();
    plain.writeVarint(groups.size());
    for (byte[] map : groups) {
      plain.writeNumber(map.length, Integer.BYTES);
      plain.write(map, 0, map.length);
    }
    ByteSink out = new ByteSink();
    if (groups.stream().anyMatch(map -> map.length > 0) && plain.size() < Section.MAX_BYTES / 2) {
      Frames.write(plain, out);
    }
    return out.toArray();
  }

  /** A row group that knows where its pages lie, if that was recorded. */
  public RowGroup inform(RowGroup group, int ordinal) {
    if (groups.isEmpty() || groups.get(ordinal).length == 0) {
      return group;
    }
    ByteCursor map = ByteCursor.copyOf(groups.get(ordinal));
    RowGroup informed = group.withPageMap(map);
    Malformed.require(map.remaining() == 0, "a page map has bytes left over");
    return informed;
  }

  @Override
  public long retainedBytes() {
    return groups.stream().mapToLong(map -> BYTES_PER_GROUP + map.length).sum();
  }
}

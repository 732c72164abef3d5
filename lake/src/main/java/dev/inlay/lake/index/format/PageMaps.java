package dev.inlay.lake.index.format;

import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.ByteSink;
import dev.inlay.lake.cache.FileCache;
import dev.inlay.lake.format.RowGroup;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** For each row group, what {@link RowGroup#mapPages} found. Only its format can read that. */
public record PageMaps(List<byte[]> groups) implements FileCache.Part {
  public static final PageMaps NONE = new PageMaps(List.of());

  private static final int BYTES_PER_GROUP = 24;

  public static PageMaps read(ByteCursor stored) {
    if (stored.remaining() == 0) {
      return NONE;
    }
    ByteCursor in = Frames.read(stored);
    List<byte[]> groups = new ArrayList<>();
    for (int count = in.readCount(in.remaining() / Integer.BYTES); count > 0; count--) {
      int from = in.advance(in.readInt());
      groups.add(Arrays.copyOfRange(in.data(), from, in.position()));
    }
    return new PageMaps(groups);
  }

  /** Maps that are of no use, or too large to be worth their memory, take no bytes. */
  ByteSink toBytes() {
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
    return out;
  }

  /** A row group that knows where its pages lie, if that was recorded. */
  public RowGroup inform(RowGroup group, int ordinal) {
    return ordinal < groups.size() && groups.get(ordinal).length > 0
        ? group.withPageMap(ByteCursor.copyOf(groups.get(ordinal)))
        : group;
  }

  @Override
  public long retainedBytes() {
    return groups.stream().mapToLong(map -> BYTES_PER_GROUP + map.length).sum();
  }
}

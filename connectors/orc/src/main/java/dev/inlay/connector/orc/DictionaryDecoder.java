package dev.inlay.connector.orc;

import dev.inlay.connector.orc.stream.StreamInput;
import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.DictionaryVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.Malformed;
import java.io.IOException;
import java.util.Arrays;
import org.apache.orc.OrcProto.Stream.Kind;
import org.apache.orc.impl.IntegerReader;
import org.jspecify.annotations.Nullable;

/** Text as positions in the stripe's dictionary, which the vectors keep. */
final class DictionaryDecoder extends Decoder {
  private final ColumnStreams streams;
  private final IntegerReader ids;
  private final boolean padded;

  /** It gains a last entry of NULL when a row first needs one. */
  private @Nullable BytesVector entries;

  DictionaryDecoder(ColumnStreams streams, boolean padded) throws IOException {
    super(streams.present());
    this.streams = streams;
    this.ids = streams.integers(Kind.DATA, false);
    this.padded = padded;
  }

  @Override
  Vector readValues(int count, boolean @Nullable [] nulls) throws IOException {
    if (entries == null) {
      entries = load();
    }
    if (nulls != null && !entries.mayHaveNulls()) {
      entries = withNull(entries);
    }
    int size = streams.dictionarySize();
    int[] positions = new int[count];
    for (int row = 0; row < count; row++) {
      if (isNull(nulls, row)) {
        positions[row] = size;
      } else {
        long id = ids.next();
        Malformed.require(id >= 0 && id < size, "a value is not in its dictionary");
        positions[row] = (int) id;
      }
    }
    return new DictionaryVector(entries, positions, count);
  }

  @Override
  void skipValues(long count) throws IOException {
    ids.skip(count);
  }

  private BytesVector load() throws IOException {
    int size = streams.dictionarySize();
    Malformed.require(size >= 0, "its dictionary's size is impossible");
    // A first pass shows that the entries are there, before any room is made for them.
    try (StreamInput lengths = streams.whole(Kind.LENGTH)) {
      streams.integers(lengths, false).skip(size);
    }
    streams.memory().check(2L * Integer.BYTES * size, "Its dictionary");
    try (StreamInput lengths = streams.whole(Kind.LENGTH);
        StreamInput data = streams.whole(Kind.DICTIONARY_DATA)) {
      BytesVector loaded =
          new BytesDecoder(null, data, streams.integers(lengths, false), padded)
              .readValues(size, null);
      streams.memory().grow(0, loaded.retainedBytes(), "Its dictionary");
      return loaded;
    }
  }

  private static BytesVector withNull(BytesVector values) {
    int size = values.size() + 1;
    int[] starts = Arrays.copyOf(values.starts(), size);
    int[] ends = Arrays.copyOf(values.ends(), size);
    boolean[] nulls = new boolean[size];
    ends[size - 1] = starts[size - 1];
    nulls[size - 1] = true;
    return new BytesVector(values.data(), starts, ends, nulls, size);
  }
}

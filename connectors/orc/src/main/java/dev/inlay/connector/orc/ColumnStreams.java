package dev.inlay.connector.orc;

import dev.inlay.connector.orc.metadata.OrcColumn;
import dev.inlay.connector.orc.stream.StreamInput;
import dev.inlay.lake.bytes.Allowance;
import dev.inlay.lake.storage.ByteRange;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.orc.OrcProto;
import org.apache.orc.OrcProto.Stream.Kind;
import org.apache.orc.impl.BitFieldReader;
import org.apache.orc.impl.IntegerReader;
import org.apache.orc.impl.PositionProvider;
import org.apache.orc.impl.RunLengthByteReader;
import org.apache.orc.impl.RunLengthIntegerReader;
import org.apache.orc.impl.RunLengthIntegerReaderV2;
import org.jspecify.annotations.Nullable;

/**
 * Opens one column's streams, and moves them to the start of a stride. A row index lists positions
 * stream by stream, so they must be opened in the order that the format gives.
 */
final class ColumnStreams {
  /** A run holds at most 512 numbers of 8 bytes, and a few patches. */
  private static final int LONGEST_RUN = 4500;

  private interface Seekable {
    void seek(PositionProvider positions) throws IOException;
  }

  /** A stream that the row index follows, with the place of its first number in an entry. */
  private record Followed(Seekable reader, ByteRange range, int firstPosition) {}

  private final OpenStripe stripe;
  private final OrcColumn column;
  private final OrcProto.ColumnEncoding encoding;
  private final List<Followed> followed = new ArrayList<>();
  private final @Nullable BitFieldReader present;
  private int positions;

  ColumnStreams(OpenStripe stripe, OrcColumn column) {
    this.stripe = stripe;
    this.column = column;
    this.encoding = stripe.layout().encoding(column.id());
    boolean hasNulls = stripe.layout().stream(column.id(), Kind.PRESENT).length() > 0;
    this.present = hasNulls ? bits(Kind.PRESENT) : null;
  }

  /** A bit for each row in which the parent is not NULL, or null if all of them would be set. */
  @Nullable BitFieldReader present() {
    return present;
  }

  Allowance memory() {
    return stripe.source().memory();
  }

  boolean hasDictionary() {
    return encoding.getKind() == OrcProto.ColumnEncoding.Kind.DICTIONARY
        || encoding.getKind() == OrcProto.ColumnEncoding.Kind.DICTIONARY_V2;
  }

  int dictionarySize() {
    return encoding.getDictionarySize();
  }

  StreamInput raw(Kind kind) {
    StreamInput input = whole(kind);
    follow(input::seek, input, 0);
    return input;
  }

  RunLengthByteReader bytes(Kind kind) {
    StreamInput input = whole(kind);
    RunLengthByteReader reader = new RunLengthByteReader(input);
    follow(reader::seek, input, 1);
    return reader;
  }

  BitFieldReader bits(Kind kind) {
    StreamInput input = whole(kind);
    BitFieldReader reader = new BitFieldReader(input);
    follow(reader::seek, input, 2);
    return reader;
  }

  IntegerReader integers(Kind kind, boolean signed) throws IOException {
    StreamInput input = whole(kind);
    IntegerReader reader = integers(input, signed);
    follow(reader::seek, input, 1);
    return reader;
  }

  /** A stream that the row index says nothing of, as those of a dictionary. */
  StreamInput whole(Kind kind) {
    return stripe.source().stream(stripe.layout().stream(column.id(), kind));
  }

  IntegerReader integers(StreamInput input, boolean signed) throws IOException {
    return switch (encoding.getKind()) {
      case DIRECT, DICTIONARY -> new RunLengthIntegerReader(input, signed);
      case DIRECT_V2, DICTIONARY_V2 -> new RunLengthIntegerReaderV2(input, signed, false);
    };
  }

  /** Where the streams are at the start of a stride, or null if the index does not say. */
  @Nullable List<Long> positionsAt(int stride) throws IOException {
    if (positions == 0 || stride == 0) {
      return Collections.nCopies(positions, 0L);
    }
    List<OrcProto.RowIndexEntry> index = stripe.rowIndex(column.id());
    return index.isEmpty() || index.get(stride).getPositionsCount() != positions
        ? null
        : index.get(stride).getPositionsList();
  }

  void seek(List<Long> place) throws IOException {
    PositionProvider provider = place.iterator()::next;
    for (Followed stream : followed) {
      stream.reader().seek(provider);
    }
  }

  /** The bytes that a reader needs from one place up to another, or to the end. */
  List<ByteRange> between(List<Long> from, @Nullable List<Long> to) {
    List<ByteRange> ranges = new ArrayList<>(stripe.layout().data(column.id()));
    // The next stride starts somewhere in a chunk, in a run that may end in a later one.
    long beyond =
        LONGEST_RUN + 2L * (stripe.source().compression().blockSize() + 2 * StreamInput.HEADER);
    for (Followed stream : followed) {
      ByteRange whole = stream.range();
      long start = Math.max(0, from.get(stream.firstPosition()));
      long end = to == null ? whole.length() : to.get(stream.firstPosition()) + beyond;
      if (ranges.remove(whole) && start < Math.min(end, whole.length())) {
        ranges.add(
            new ByteRange(whole.start() + start, whole.start() + Math.min(end, whole.length())));
      }
    }
    return ranges;
  }

  /** {@code ownPositions} are those that the reader takes after the input has taken its own. */
  private void follow(Seekable reader, StreamInput input, int ownPositions) {
    followed.add(new Followed(reader, input.range(), positions));
    positions += input.positions() + ownPositions;
  }
}

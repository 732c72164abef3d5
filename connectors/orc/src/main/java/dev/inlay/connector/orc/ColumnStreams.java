package dev.inlay.connector.orc;

import dev.inlay.lake.bytes.Allowance;
import java.io.IOException;
import java.util.ArrayList;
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
  private interface Seekable {
    void seek(PositionProvider positions) throws IOException;
  }

  private final OpenStripe stripe;
  private final OrcColumn column;
  private final OrcProto.ColumnEncoding encoding;
  private final List<Seekable> opened = new ArrayList<>();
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
    follow(input::seek, input.positions());
    return input;
  }

  RunLengthByteReader bytes(Kind kind) {
    StreamInput input = whole(kind);
    RunLengthByteReader reader = new RunLengthByteReader(input);
    follow(reader::seek, input.positions() + 1);
    return reader;
  }

  BitFieldReader bits(Kind kind) {
    StreamInput input = whole(kind);
    BitFieldReader reader = new BitFieldReader(input);
    follow(reader::seek, input.positions() + 2);
    return reader;
  }

  IntegerReader integers(Kind kind, boolean signed) throws IOException {
    StreamInput input = whole(kind);
    IntegerReader reader = integers(input, signed);
    follow(reader::seek, input.positions() + 1);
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
    if (positions == 0) {
      return List.of();
    }
    List<OrcProto.RowIndexEntry> index = stripe.rowIndex(column.id());
    return index.isEmpty() || index.get(stride).getPositionsCount() != positions
        ? null
        : index.get(stride).getPositionsList();
  }

  void seek(List<Long> place) throws IOException {
    PositionProvider provider = place.iterator()::next;
    for (Seekable stream : opened) {
      stream.seek(provider);
    }
  }

  private void follow(Seekable stream, int count) {
    opened.add(stream);
    positions += count;
  }
}

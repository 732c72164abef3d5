package dev.inlay.connector.orc;

import dev.inlay.connector.orc.stream.Source;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.cache.FileCache;
import dev.inlay.lake.storage.ByteRange;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import org.apache.orc.OrcProto;
import org.apache.orc.OrcProto.Stream.Kind;

/** What a stripe's own footer says: where its streams lie, and how its columns are encoded. */
final class StripeLayout implements FileCache.Part {
  private static final int BYTES_PER_STREAM = 150;
  private static final ByteRange NO_BYTES = new ByteRange(0, 0);

  private static final List<Kind> DATA_KINDS =
      List.of(Kind.PRESENT, Kind.DATA, Kind.LENGTH, Kind.DICTIONARY_DATA, Kind.SECONDARY);

  private record Key(int column, Kind kind) {}

  private final Map<Key, ByteRange> streams = new HashMap<>();
  private final List<OrcProto.ColumnEncoding> encodings;
  private final String zone;

  StripeLayout(Stripe stripe, Source source) throws IOException {
    OrcProto.StripeFooter footer =
        OrcProto.StripeFooter.parseFrom(source.message(stripe.footerBytes()));
    this.encodings = footer.getColumnsList();
    this.zone = footer.getWriterTimezone();
    Malformed.require(
        encodings.size() >= stripe.shared().root().endId(), "a column has no encoding");
    long position = stripe.extent().getOffset();
    long end = stripe.footerBytes().start();
    for (OrcProto.Stream stream : footer.getStreamsList()) {
      long length = stream.getLength();
      Malformed.require(length >= 0 && length <= end - position, "a stream leaves its stripe");
      boolean known = !stream.getUnknownFields().hasField(OrcProto.Stream.KIND_FIELD_NUMBER);
      if (known && length > 0) {
        Key key = new Key(stream.getColumn(), stream.getKind());
        ByteRange earlier = streams.put(key, new ByteRange(position, position + length));
        Malformed.require(earlier == null, "a stream is listed twice");
      }
      position += length;
    }
  }

  /** Empty if the column has no such stream. */
  ByteRange stream(int column, Kind kind) {
    return streams.getOrDefault(new Key(column, kind), NO_BYTES);
  }

  List<ByteRange> data(int column) {
    return DATA_KINDS.stream()
        .map(kind -> stream(column, kind))
        .filter(range -> range.length() > 0)
        .toList();
  }

  OrcProto.ColumnEncoding encoding(int column) {
    OrcProto.ColumnEncoding encoding = encodings.get(column);
    Malformed.require(
        !encoding.getUnknownFields().hasField(OrcProto.ColumnEncoding.KIND_FIELD_NUMBER),
        "its encoding is unknown");
    return encoding;
  }

  boolean isInUtc() {
    return Set.of("UTC", "GMT", "Etc/UTC").contains(zone);
  }

  /** The writer's zone. The first writers did not name it, and any fixed one reads them alike. */
  TimeZone zone() {
    try {
      return TimeZone.getTimeZone(ZoneId.of(zone.isEmpty() ? "UTC" : zone, ZoneId.SHORT_IDS));
    } catch (DateTimeException e) {
      throw new Malformed("its writer's time zone is unknown: " + zone, e);
    }
  }

  @Override
  public long retainedBytes() {
    return (long) BYTES_PER_STREAM * (streams.size() + encodings.size());
  }
}

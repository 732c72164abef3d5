package dev.inlay.connector.orc;

import dev.inlay.connector.orc.metadata.Writer;
import dev.inlay.engine.type.Temporals;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.engine.type.Values;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.Malformed;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.TimeZone;
import org.apache.orc.OrcProto.Stream.Kind;
import org.apache.orc.impl.IntegerReader;
import org.jspecify.annotations.Nullable;

/**
 * Timestamps: the seconds since 2015 began in a zone, and the nanoseconds. The result is what that
 * zone's clocks showed. Its rules are those of {@link TimeZone}, which Java's writer uses, and
 * which differ from java.time's before 1900.
 */
final class TimestampDecoder extends Decoder {
  private static final LocalDateTime ORIGIN = LocalDateTime.of(2015, 1, 1, 0, 0);
  private static final long MAX_SECONDS = Long.MAX_VALUE / 1000;
  private static final long MAX_SECONDS_AS_NANOS = Long.MAX_VALUE / Temporals.NANOS_PER_SECOND;
  private static final long NANOS_PER_MILLI = 1_000_000;

  /** The low three bits of the nanoseconds say how many zeros were cut from them. */
  private static final long[] ZEROS = {
    1, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000
  };

  private final IntegerReader seconds;
  private final IntegerReader nanos;
  private final TimeZone zone;
  private final Writer writer;
  private final long origin;

  TimestampDecoder(ColumnStreams streams, TimeZone zone, Writer writer) throws IOException {
    super(streams.present());
    this.seconds = streams.integers(Kind.DATA, true);
    this.nanos = streams.integers(Kind.SECONDARY, false);
    this.zone = zone;
    this.writer = writer;
    this.origin = ORIGIN.atZone(zone.toZoneId()).toEpochSecond();
  }

  @Override
  Vector readValues(int count, boolean @Nullable [] nulls) throws IOException {
    ExactValues values = new ExactValues(count, nulls);
    for (int row = 0; row < count; row++) {
      if (isNull(nulls, row)) {
        continue;
      }
      long fraction = nextFraction();
      long whole = nextSeconds(fraction);
      if (Math.abs(whole) < MAX_SECONDS_AS_NANOS) {
        values.set(row, whole * Temporals.NANOS_PER_SECOND + fraction);
      } else {
        Instant distant = Instant.ofEpochSecond(whole, fraction);
        values.set(row, Values.toBigInteger(Temporals.fromInstant(distant, TimestampType.NANOS)));
      }
    }
    return values.build();
  }

  @Override
  void skipValues(long count) throws IOException {
    seconds.skip(count);
    nanos.skip(count);
  }

  private long nextFraction() throws IOException {
    long stored = nanos.next();
    long fraction = Math.multiplyExact(stored >> 3, ZEROS[(int) stored & 7]);
    Malformed.require(
        fraction > -Temporals.NANOS_PER_SECOND && fraction < Temporals.NANOS_PER_SECOND,
        "a timestamp's fraction is over a second");
    return fraction;
  }

  private long nextSeconds(long fraction) throws IOException {
    long instant = Math.addExact(origin, seconds.next());
    Malformed.require(
        instant > -MAX_SECONDS && instant < MAX_SECONDS, "a timestamp is too distant");
    // Writers divide milliseconds towards zero, which is a second too late before 1970.
    if (instant < 0 && fraction >= NANOS_PER_MILLI) {
      instant--;
    }
    long local = instant + zone.getOffset(instant * 1000) / 1000;
    long day = Math.floorDiv(local, Temporals.SECONDS_PER_DAY);
    return local + (writer.gregorian(day) - day) * Temporals.SECONDS_PER_DAY;
  }
}

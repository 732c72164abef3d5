package dev.inlay.connector.orc;

import static java.util.Objects.requireNonNull;

import dev.inlay.connector.orc.metadata.Bounds;
import dev.inlay.connector.orc.metadata.OrcColumn;
import dev.inlay.connector.orc.stream.Source;
import dev.inlay.engine.condition.Range;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.cache.FileCache;
import dev.inlay.lake.format.ColumnReader;
import dev.inlay.lake.format.FileColumn;
import dev.inlay.lake.format.OpenRowGroup;
import dev.inlay.lake.format.PageFacts;
import dev.inlay.lake.parquet.metadata.Place;
import dev.inlay.lake.storage.ByteRange;
import dev.inlay.lake.storage.StoredFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.orc.OrcProto;
import org.apache.orc.OrcProto.Stream.Kind;
import org.jspecify.annotations.Nullable;

/** Fetches a stripe's footer, row indexes and streams, and gives any damage its place. */
final class OpenStripe implements OpenRowGroup {
  private record RowIndex(List<OrcProto.RowIndexEntry> entries, long retainedBytes)
      implements FileCache.Part {}

  private final Stripe stripe;
  private final Source source;
  private final StoredFile file;
  private volatile @Nullable StripeLayout layout;
  private volatile boolean decodedData;

  OpenStripe(Stripe stripe, Source source) {
    this.stripe = stripe;
    this.source = source;
    this.file = stripe.shared().file();
  }

  @Override
  public boolean excludes(FileColumn column, List<Object> values) {
    return false;
  }

  @Override
  public @Nullable Vector dictionary(FileColumn column) {
    return null;
  }

  @Override
  public List<PageFacts> pages(FileColumn column) {
    Projection projection = stripe.project(column);
    OrcColumn target = projection.target();
    if (target.type().isNested()) {
      return List.of();
    }
    Bounds bounds = new Bounds(target, stripe.shared().writer(), layout().isInUtc());
    List<PageFacts> pages = new ArrayList<>();
    long from = 0;
    for (OrcProto.RowIndexEntry entry : guard(projection, () -> rowIndex(target.id()))) {
      long to = Math.min(stripe.rows(), from + stripe.shared().stride());
      pages.add(new PageFacts(from, to, bounds.of(entry.getStatistics(), to - from).possible()));
      from = to;
    }
    return pages;
  }

  @Override
  public ColumnReader reader(FileColumn column) {
    Projection projection = stripe.project(column);
    StripeReader reader = guard(projection, () -> new StripeReader(this, projection));
    return selection -> {
      decodedData = true;
      return guard(projection, () -> reader.read(selection));
    };
  }

  @Override
  public List<ByteRange> layoutBytes() {
    return FileCache.find(file, StripeLayout.class, stripe.extent().getOffset()) == null
        ? List.of(stripe.footerBytes())
        : List.of();
  }

  @Override
  public List<ByteRange> evidenceBytes(FileColumn column, boolean forValues) {
    OrcColumn target = stripe.project(column).target();
    return target.type().isNested() ? List.of() : unreadIndexes(IntStream.of(target.id()));
  }

  @Override
  public List<ByteRange> pageMapBytes(FileColumn column) {
    return stripe.strides() > 1 ? unreadIndexes(stripe.project(column).ids()) : List.of();
  }

  @Override
  public List<ByteRange> dataBytes(FileColumn column, List<Range> rows) {
    Projection projection = stripe.project(column);
    List<ByteRange> part =
        stripe.strides() > 1
            ? guard(projection, () -> bytesOf(projection, rows))
            : List.<ByteRange>of();
    return part.isEmpty()
        ? projection.ids().mapToObj(layout()::data).flatMap(List::stream).toList()
        : part;
  }

  @Override
  public boolean decodedData() {
    return decodedData;
  }

  @Override
  public void close() {
    source.input().close();
  }

  Stripe stripe() {
    return stripe;
  }

  Source source() {
    return source;
  }

  StripeLayout layout() {
    StripeLayout known = layout;
    if (known == null) {
      known =
          FileCache.get(
              file,
              StripeLayout.class,
              stripe.extent().getOffset(),
              () -> Guard.run(() -> Place.of(file), () -> new StripeLayout(stripe, source)));
      layout = known;
    }
    return known;
  }

  /** An entry for each stride, or none if the column's index is missing or not at hand. */
  List<OrcProto.RowIndexEntry> rowIndex(int column) throws IOException {
    ByteRange range = layout().stream(column, Kind.ROW_INDEX);
    if (range.length() == 0) {
      return List.of();
    }
    RowIndex index = FileCache.find(file, RowIndex.class, range.start());
    if (index == null) {
      if (source.input().atHand(range.start()) == 0) {
        return List.of();
      }
      byte[] message = source.message(range);
      index =
          new RowIndex(
              OrcProto.RowIndex.parseFrom(message).getEntryList(),
              (long) Source.PARSED_EXPANSION * message.length);
      FileCache.put(file, range.start(), index);
    }
    return index.entries().size() == stripe.strides() ? index.entries() : List.of();
  }

  /** In order and apart, or none if the row indexes do not say. */
  private List<ByteRange> bytesOf(Projection projection, List<Range> rows) throws IOException {
    StripeReader reader = new StripeReader(this, projection);
    List<Range> all = new ArrayList<>();
    for (Range some : rows) {
      List<ByteRange> bytes =
          reader.bytesOf((Long) requireNonNull(some.low()), (Long) requireNonNull(some.high()));
      if (bytes == null) {
        return List.of();
      }
      // Open ends keep neighbouring streams apart, since each is read from its own start.
      bytes.forEach(range -> all.add(new Range(range.start(), false, range.end(), false)));
    }
    return ValueSet.of(all, false).ranges().stream()
        .map(
            range ->
                new ByteRange(
                    (Long) requireNonNull(range.low()), (Long) requireNonNull(range.high())))
        .toList();
  }

  private List<ByteRange> unreadIndexes(IntStream columns) {
    return columns
        .mapToObj(id -> layout().stream(id, Kind.ROW_INDEX))
        .filter(range -> range.length() > 0)
        .filter(range -> FileCache.find(file, RowIndex.class, range.start()) == null)
        .toList();
  }

  private <T> T guard(Projection projection, Guard.Work<T> work) {
    return Guard.run(() -> Place.of(file, stripe.ordinal(), projection.name()), work);
  }
}

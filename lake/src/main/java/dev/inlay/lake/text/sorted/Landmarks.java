package dev.inlay.lake.text.sorted;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.condition.Range;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.lake.storage.ByteRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What one scan has seen of a file's keys. It fails at disorder. Any thread may call it. */
final class Landmarks {
  private final SortKeyColumn key;
  private final NavigableMap<Long, Landmark> values = new TreeMap<>();
  private final NavigableSet<Long> nulls = new TreeSet<>();

  Landmarks(SortKeyColumn key) {
    this.key = key;
  }

  synchronized void add(List<Landmark> seen) {
    for (Landmark record : seen) {
      if (record.key() == null) {
        nulls.add(record.offset());
      } else {
        key.requireOrder(atOrBefore(record.offset()), record);
        key.requireOrder(record, atOrAfter(record.offset()));
        values.put(record.offset(), record);
      }
    }
    Long stray = values.isEmpty() ? null : nulls.higher(values.firstKey());
    if (stray != null && stray < values.lastKey()) {
      throw key.disorder(
          requireNonNull(atOrBefore(stray)),
          new Landmark(stray, null),
          requireNonNull(atOrAfter(stray)));
    }
  }

  /** Whether records have been seen, and none had a key. Nothing then says which way to go. */
  synchronized boolean hasOnlyNulls() {
    return values.isEmpty() && !nulls.isEmpty();
  }

  /** The range that holds all the records, cut where each of those seen starts. */
  synchronized List<ByteRange> cut(ByteRange all) {
    NavigableSet<Long> cuts = new TreeSet<>(nulls);
    cuts.addAll(values.keySet());
    cuts.add(all.end());
    List<ByteRange> pieces = new ArrayList<>();
    long start = all.start();
    for (long end : cuts.tailSet(start, false)) {
      pieces.add(new ByteRange(start, end));
      start = end;
    }
    return pieces;
  }

  /** The keys that the records in a range can have. */
  synchronized ValueSet possible(ByteRange range) {
    Landmark low = atOrBefore(range.start());
    Landmark high = atOrAfter(range.end());
    boolean amongLastNulls =
        low != null && !nulls.subSet(low.offset(), true, range.start(), true).isEmpty();
    boolean amongFirstNulls =
        high != null && !nulls.subSet(range.end(), true, high.offset(), true).isEmpty();
    if (amongFirstNulls || amongLastNulls) {
      return ValueSet.ONLY_NULL;
    }
    return ValueSet.of(
            Range.closed(low == null ? null : low.key(), high == null ? null : high.key()))
        .withNull(low == null || high == null);
  }

  private @Nullable Landmark atOrBefore(long offset) {
    Map.Entry<Long, Landmark> found = values.floorEntry(offset);
    return found == null ? null : found.getValue();
  }

  private @Nullable Landmark atOrAfter(long offset) {
    Map.Entry<Long, Landmark> found = values.ceilingEntry(offset);
    return found == null ? null : found.getValue();
  }
}

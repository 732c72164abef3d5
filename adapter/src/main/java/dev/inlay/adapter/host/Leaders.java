package dev.inlay.adapter.host;

import dev.inlay.engine.source.ScanRequest;
import dev.inlay.engine.source.TopRows;
import dev.inlay.engine.type.Values;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.Vector;
import java.util.Comparator;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Tells a top-N scan which values can still lead, since the host's sort tells it nothing. */
final class Leaders {
  private final TopRows top;
  private final int output;

  /** The best values so far, the worst of them at the head. NULLs are only counted. */
  private final PriorityQueue<Object> best;

  private long leadingNulls;

  private Leaders(TopRows top, int output) {
    this.top = top;
    this.output = output;
    Comparator<Object> ascending = Values::compare;
    this.best = new PriorityQueue<>(top.descending() ? ascending : ascending.reversed());
  }

  /** Null unless the request is for a top-N whose key it returns. */
  static @Nullable Leaders of(ScanRequest request) {
    TopRows top = request.top();
    return top == null || !request.outputs().contains(top.column())
        ? null
        : new Leaders(top, request.outputs().indexOf(top.column()));
  }

  void add(Batch batch) {
    Vector keys = batch.column(output);
    for (int row = 0; row < batch.size(); row++) {
      Object key = keys.get(row);
      if (key != null) {
        best.add(key);
      } else if (top.nullsFirst()) {
        leadingNulls++;
      }
      if (leadingNulls + best.size() > top.count()) {
        best.poll();
      }
    }
    if (leadingNulls + best.size() >= top.count()) {
      top.tighten(best.peek());
    }
  }
}

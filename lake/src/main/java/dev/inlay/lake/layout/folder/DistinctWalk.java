package dev.inlay.lake.layout.folder;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives a partition each file once, however many links lead to its folder. The first way wins. */
final class DistinctWalk implements Walk {
  private final Walk all;
  private final Set<List<Object>> seen = new HashSet<>();

  DistinctWalk(Walk all) {
    this.all = all;
  }

  @Override
  public Step.@Nullable Found next() {
    Step.Found found = all.next();
    while (found != null
        && found.identity() != null
        && !seen.add(List.of(found.identity(), found.labels()))) {
      found = all.next();
    }
    return found;
  }

  @Override
  public void close() {
    all.close();
  }
}

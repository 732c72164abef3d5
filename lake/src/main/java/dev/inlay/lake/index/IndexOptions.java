package dev.inlay.lake.index;

import org.jspecify.annotations.Nullable;

/**
 * How a lake keeps and uses sidecars.
 *
 * @param folder a path or URI for them all, or null if each lies beside its data
 * @param maxSelectivity above this share of a file's rows, a scan does without the index
 */
public record IndexOptions(@Nullable String folder, double maxSelectivity) {
  public static final IndexOptions DEFAULTS = new IndexOptions(null, 0.05);
}

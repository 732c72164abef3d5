package dev.inlay.lake.text.sorted;

import org.jspecify.annotations.Nullable;

/**
 * A record that has been read.
 *
 * @param offset where it starts
 * @param key boxed
 */
record Landmark(long offset, @Nullable Object key) {}

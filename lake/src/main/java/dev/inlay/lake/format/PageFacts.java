package dev.inlay.lake.format;

import dev.inlay.engine.condition.ValueSet;

/**
 * The values that a column may have from row {@code from} up to row {@code to} of its row group.
 */
public record PageFacts(long from, long to, ValueSet possible) {}

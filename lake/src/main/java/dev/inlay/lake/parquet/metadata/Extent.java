package dev.inlay.lake.parquet.metadata;

/** Where an optional structure lies in its file. A length of zero is not known. */
public record Extent(long offset, int length) {}

package dev.inlay.engine.plan;

/** One column of an order. Where NULLs go does not depend on the direction. */
public record SortKey(int column, boolean descending, boolean nullsFirst) {}

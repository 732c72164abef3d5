package dev.inlay.adapter.session;

import java.time.LocalDate;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * What a session is opened with.
 *
 * @param memoryLimit in bytes, for all of the session's statements together
 * @param today the day that FOR counts from, or null to read the clock at each execution
 * @param pushdown false leaves a scan nothing but its columns, which must not change any row
 * @param schemaFiles how many footers may be read to find a table's schema
 */
public record Settings(
    String location,
    int threads,
    long memoryLimit,
    ZoneId zone,
    @Nullable LocalDate today,
    boolean pushdown,
    int schemaFiles) {}

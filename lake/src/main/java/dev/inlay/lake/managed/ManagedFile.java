package dev.inlay.lake.managed;

import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.source.ScanColumn;
import dev.inlay.lake.storage.address.Address;
import java.util.function.Function;

/**
 * A data file, as a version of its table lists it.
 *
 * @param format the usual extension of its format
 * @param bounds holds every value that a column has in the file, or is {@link ValueSet#ALL}
 */
public record ManagedFile(
    Address address,
    long size,
    String format,
    ManagedView view,
    Function<ScanColumn, ValueSet> bounds) {}

package dev.inlay.lake.format;

import java.util.List;

/**
 * A column of a file, or a field reached from one through structs. Whatever a format says about it
 * is in the file's own type, which may be narrower than the table's.
 *
 * @param path the column's position in the file, then each field's position in its struct
 */
public record FileColumn(List<Integer> path) {}

package dev.inlay.lake.layout;

import java.util.List;

/** A table's layout, with all the files from which it was worked out. */
public record Survey(Layout layout, List<DataFile> files) {}

package dev.inlay.lake.catalog;

import dev.inlay.lake.index.SidecarPlaces;
import dev.inlay.lake.storage.Boundary;
import dev.inlay.lake.storage.Entry;

/** The file or folder that a table is, and the boundary that a change to it must keep within. */
public record TablePlace(Entry entry, Boundary boundary, SidecarPlaces sidecars) {}

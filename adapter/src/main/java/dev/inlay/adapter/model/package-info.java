/** Reads models: JSON files in Calcite's format that name schemas, tables and views. */
@NullMarked
package dev.inlay.adapter.model;

import org.jspecify.annotations.NullMarked;

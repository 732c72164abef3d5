package dev.inlay.lake.catalog;

/**
 * How a lake finds its tables.
 *
 * @param schemaFiles the most files whose footers are read for a table's schema
 */
public record LakeOptions(int schemaFiles) {
  public static final LakeOptions DEFAULTS = new LakeOptions(200);
}

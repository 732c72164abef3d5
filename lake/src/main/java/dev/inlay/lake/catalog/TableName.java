package dev.inlay.lake.catalog;

/** A table's name as stored. The schema of {@code a/b/c} is {@code a.b}. */
public record TableName(String schema, String name) {
  /** The schema of what lies directly in the location. */
  public static final String MAIN = "main";

  /** The shortest spelling that finds the table. */
  @Override
  public String toString() {
    return schema.equals(MAIN) ? name : schema + "." + name;
  }
}

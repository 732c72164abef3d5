package dev.inlay.lake.parquet.schema;

/**
 * Where a node of the schema stands among the levels that each stored value carries. An entry
 * starts a value of the node, possibly NULL, if it repeats at most {@code repetition} and is
 * defined at least to {@code present}.
 *
 * @param repetition the number of lists around the node
 * @param present the definition level at which the innermost of those lists has an element
 * @param defined the definition level at which the node is not NULL
 */
public record Levels(int repetition, int present, int defined) {
  static final Levels ROOT = new Levels(0, 0, 0);

  Levels optional() {
    return new Levels(repetition, present, defined + 1);
  }

  Levels repeated() {
    return new Levels(repetition + 1, defined + 1, defined + 1);
  }

  public boolean starts(int repetitionLevel, int definitionLevel) {
    return repetitionLevel <= repetition && definitionLevel >= present;
  }
}

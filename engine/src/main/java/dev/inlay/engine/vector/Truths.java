package dev.inlay.engine.vector;

/** Finds the rows of a boolean vector that are TRUE. */
public final class Truths {
  private Truths() {}

  public static int select(Vector vector, int[] into) {
    int count = 0;
    if (vector instanceof DictionaryVector coded) {
      LongVector entries = (LongVector) coded.dictionary();
      for (int row = 0; row < coded.size(); row++) {
        into[count] = row;
        count += truth(entries, coded.ids()[row]);
      }
      return count;
    }
    LongVector truths = (LongVector) vector.flatten();
    for (int row = 0; row < truths.size(); row++) {
      into[count] = row;
      count += truth(truths, row);
    }
    return count;
  }

  private static int truth(LongVector truths, int row) {
    return truths.isNull(row) ? 0 : (int) truths.values()[row];
  }
}

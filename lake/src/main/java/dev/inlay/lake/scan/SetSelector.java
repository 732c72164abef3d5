package dev.inlay.lake.scan;

import dev.inlay.engine.condition.ValueMatcher;
import dev.inlay.engine.condition.Verdict;
import dev.inlay.engine.vector.DictionaryVector;
import dev.inlay.engine.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Tests one column against a set. A dictionary is tested once, and each row is then one lookup. */
final class SetSelector implements Selector {
  private final int column;
  private final ValueMatcher matcher;

  private @Nullable Vector dictionary;

  /** One for each entry of the dictionary that is in the set, else zero. */
  private byte[] passes = {};

  SetSelector(int column, ValueMatcher matcher) {
    this.column = column;
    this.matcher = matcher;
  }

  /** What follows for rows whose values all come from this dictionary. */
  Verdict judge(Vector entries) {
    int[] passing = new int[entries.size()];
    int count = matcher.select(entries, passing);
    dictionary = entries;
    passes = new byte[entries.size()];
    for (int i = 0; i < count; i++) {
      passes[passing[i]] = 1;
    }
    if (count == 0) {
      return Verdict.NO_ROWS;
    }
    return count == entries.size() ? Verdict.ALL_ROWS : Verdict.UNKNOWN;
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // Ids mean the same only in the very same dictionary.
  public int select(LazyBatch batch, int[] into) {
    Vector values = batch.column(column);
    if (!(values instanceof DictionaryVector coded)) {
      return matcher.select(values, into);
    }
    if (coded.dictionary() != dictionary) {
      judge(coded.dictionary());
    }
    int[] ids = coded.ids();
    int count = 0;
    for (int row = 0; row < coded.size(); row++) {
      into[count] = row;
      count += passes[ids[row]];
    }
    return count;
  }
}

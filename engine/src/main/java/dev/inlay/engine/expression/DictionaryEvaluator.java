package dev.inlay.engine.expression;

import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.DictionaryVector;
import dev.inlay.engine.vector.Truths;
import dev.inlay.engine.vector.Vector;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** Evaluates an expression over one column on that column's dictionary, once, where it has one. */
final class DictionaryEvaluator implements Evaluator {
  /**
   * A dictionary is worth evaluating once it has no more than this many entries for each row seen.
   */
  private static final int ENTRIES_PER_ROW = 2;

  private final int column;
  private final Evaluator rows;
  private @Nullable Vector dictionary;
  private @Nullable Vector results;
  private long rowsSeen;
  private boolean failed;

  DictionaryEvaluator(int column, Evaluator rows) {
    this.column = column;
    this.rows = rows;
  }

  @Override
  public Vector evaluate(Batch batch) {
    Vector coded = fromDictionary(batch);
    return coded == null ? rows.evaluate(batch) : coded;
  }

  @Override
  public int select(Batch batch, int[] into) {
    Vector coded = fromDictionary(batch);
    return coded == null ? rows.select(batch, into) : Truths.select(coded, into);
  }

  @SuppressWarnings("ReferenceEquality") // Consecutive batches share the dictionary object itself.
  private @Nullable Vector fromDictionary(Batch batch) {
    if (!(batch.column(column) instanceof DictionaryVector coded)) {
      return null;
    }
    Vector entries = coded.dictionary();
    if (entries != dictionary) {
      dictionary = entries;
      results = null;
      rowsSeen = 0;
      failed = false;
    }
    rowsSeen += coded.size();
    if (results == null && !failed && entries.size() <= rowsSeen * ENTRIES_PER_ROW) {
      try {
        results =
            rows.evaluate(new Batch(Collections.nCopies(column + 1, entries), entries.size()))
                .flatten();
      } catch (InlayException e) {
        // The entry may belong to no row. If it does, evaluating the rows reports it.
        failed = true;
      }
    }
    return results == null ? null : new DictionaryVector(results, coded.ids(), coded.size());
  }
}

package dev.inlay.benchmarks.soak;

import java.util.BitSet;

/** Holds the rows of one answer against the versions that the table had while it was given. */
final class Check {
  private final Question question;
  private final int committed;
  private final BitSet found = new BitSet();
  private long lastValue = -1;
  private int lastId;

  /** {@code committed} is the table's number of rows before the statement began. */
  Check(Question question, int committed) {
    this.question = question;
    this.committed = committed;
  }

  /** A NULL is given as -1. */
  void row(int id, long value) {
    if (id < 0 || value != question.value().applyAsLong(id)) {
      throw wrong("the id " + id + " has the value " + value);
    }
    if (found.get(id)) {
      throw wrong("the id " + id + " came twice");
    }
    if (question.kind() == Question.Kind.SORT
        && (value < lastValue || (value == lastValue && id < lastId))) {
      throw wrong("the id " + id + " is out of order");
    }
    found.set(id);
    lastValue = value;
    lastId = id;
  }

  /** {@code begun} counts the rows of every append that had begun by the answer's end. */
  void end(int begun) {
    int batches = (found.length() + Ledger.BATCH_ROWS - 1) / Ledger.BATCH_ROWS;
    int rows = Math.max(committed, batches * Ledger.BATCH_ROWS);
    if (rows > begun) {
      throw wrong("the id " + (found.length() - 1) + " was never written");
    }
    question
        .ids()
        .apply(rows)
        .forEach(
            id -> {
              if (!found.get(id)) {
                throw wrong("the id " + id + " is missing");
              }
              found.clear(id);
            });
    if (!found.isEmpty()) {
      throw wrong("the id " + found.nextSetBit(0) + " does not belong");
    }
  }

  private SoakFailure wrong(String fault) {
    return new SoakFailure("In the answer to " + question.text().strip() + ", " + fault);
  }
}

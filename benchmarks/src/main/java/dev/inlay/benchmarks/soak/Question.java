package dev.inlay.benchmarks.soak;

import dev.inlay.benchmarks.data.DuckDb;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A query on the {@link Ledger}. Each row of its answer starts with an id and a value.
 *
 * @param sql has one parameter
 * @param ids those in the answer, for a table of so many rows
 * @param value what goes with an id
 */
record Question(
    Kind kind, String sql, Object parameter, IntFunction<IntStream> ids, IntToLongFunction value) {
  enum Kind {
    LOOKUP,
    INDEXED_LOOKUP,
    COUNT,
    GROUPING,
    SCAN,
    JOIN,
    SORT
  }

  private static final int JOINED_SHARE = 7;

  /** Most kinds ask about the latest rows, which the writer is busy with. */
  static Question of(Kind kind, int committed, Random random) {
    int id = committed - 1 - random.nextInt(random.nextBoolean() ? Ledger.BATCH_ROWS : committed);
    int from = committed - Ledger.FIRST_ROWS;
    IntFunction<IntStream> one = rows -> IntStream.of(id);
    IntFunction<IntStream> latest = rows -> IntStream.range(from, rows);
    return switch (kind) {
      case LOOKUP ->
          new Question(kind, "SELECT id, amount FROM ledger WHERE id = ?", id, one, Ledger::amount);
      case INDEXED_LOOKUP ->
          new Question(
              kind,
              "SELECT id, amount FROM ledger WHERE tag = ?",
              Ledger.tag(id),
              one,
              Ledger::amount);
      case COUNT ->
          new Question(
              kind,
              "SELECT max(id), count(*) FROM ledger WHERE id >= ?",
              0,
              rows -> IntStream.of(rows - 1),
              last -> last + 1L);
      case GROUPING ->
          new Question(
                  kind,
                  "SELECT min(id), sum(amount) FROM ledger WHERE id >= ? GROUP BY id / "
                      + Ledger.BATCH_ROWS,
                  random.nextInt(10) == 0 ? 0 : from,
                  latest,
                  Question::batchAmount)
              .ofBatches();
      case SCAN ->
          new Question(
              kind, "SELECT id, amount FROM ledger WHERE id >= ?", from, latest, Ledger::amount);
      // If the two sides saw different versions, some rows would lack a partner.
      case JOIN ->
          new Question(
              kind,
              """
          SELECT coalesce(a.id, b.id), a.amount + b.amount
          FROM (SELECT * FROM ledger WHERE id >= ? AND id %% %1$s = 0) a
          FULL JOIN (SELECT * FROM ledger WHERE id >= %2$s AND id %% %1$s = 0) b ON a.tag = b.tag
          """
                  .formatted(JOINED_SHARE, from),
              from,
              rows -> latest.apply(rows).filter(each -> each % JOINED_SHARE == 0),
              each -> 2 * Ledger.amount(each));
      case SORT ->
          new Question(
              kind,
              "SELECT id, amount, tag FROM ledger WHERE id >= ? ORDER BY amount, id",
              from,
              latest,
              Ledger::amount);
    };
  }

  /** The query with its parameter written out. */
  String text() {
    return sql.replace("?", DuckDb.literal(parameter));
  }

  /** The same, with a row for the first id of each batch from the parameter on. */
  private Question ofBatches() {
    int first = (Integer) parameter;
    return new Question(
        kind,
        sql,
        parameter,
        rows -> IntStream.iterate(first, id -> id < rows, id -> id + Ledger.BATCH_ROWS),
        value);
  }

  private static long batchAmount(int first) {
    return LongStream.range(first, first + Ledger.BATCH_ROWS).map(Ledger::amount).sum();
  }
}

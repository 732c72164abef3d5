package dev.inlay.lake.scan;

import static dev.inlay.lake.testkit.Scans.assertSameRows;

import dev.inlay.engine.condition.Condition;
import dev.inlay.engine.plan.JoinKey;
import dev.inlay.engine.plan.JoinKind;
import dev.inlay.engine.plan.Plan;
import dev.inlay.engine.runtime.Counters;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.source.RuntimeCondition;
import dev.inlay.engine.source.ScanAggregate;
import dev.inlay.engine.source.ScanRequest;
import dev.inlay.engine.source.Source;
import dev.inlay.engine.source.TopRows;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Values;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.testkit.Draws;
import dev.inlay.lake.testkit.Scans;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Pushes random work into scans of a table, and expects what a loop over its rows gives.
 *
 * @param afterScan sees the condition and counters of each scan that is not a join's
 */
record RandomQuestions(
    RandomTable table, Source source, Random random, BiConsumer<Condition, Counters> afterScan) {
  private static final int QUESTIONS = 12;
  private static final Predicate<DataType> ANY = type -> true;
  private static final Predicate<DataType> FLAT = type -> !type.isNested();

  void checkAll() {
    checkRows(table.allColumns(ANY), Condition.always());
    checkAggregates(Condition.always());
    checkTop(Condition.always());
    for (int i = 0; i < QUESTIONS; i++) {
      Condition condition = table.condition(2);
      checkRows(table.someColumns(ANY), condition);
      switch (i % 3) {
        case 0 -> checkLimit(condition);
        case 1 -> checkAggregates(condition);
        default -> checkTop(condition);
      }
    }
    checkJoin(Condition.always());
    checkJoin(table.condition(1));
  }

  private void checkRows(List<Integer> outputs, Condition condition) {
    ScanRequest request = request(outputs, condition, List.of(), ScanRequest.NO_LIMIT, null);
    assertSameRows(scan(request), table.select(outputs, condition), describe(request));
  }

  /** A semi-join with some of a column's own values, which reach the scan at run time. */
  private void checkJoin(Condition condition) {
    int column = Draws.oneOf(table.allColumns(FLAT), random);
    int oneIn = Draws.oneOf(List.of(2, 20, 500), random);
    List<Object> keys =
        table.select(List.of(column), Condition.always()).stream()
            .filter(row -> random.nextInt(oneIn) == 0)
            .map(row -> row.get(0))
            .toList();
    DataType type = table.columns.get(column).type();
    boolean nullsMatch = random.nextBoolean();
    List<RuntimeCondition> feedback = List.of(new RuntimeCondition(0, column));
    ScanRequest request =
        request(List.of(column), condition, List.of(), ScanRequest.NO_LIMIT, null)
            .withRuntime(feedback);
    Plan join =
        new Plan.Join(
            new Plan.Scan("random", source, request),
            new Plan.Rows(
                List.of(type), List.of(new Batch(List.of(Vector.of(type, keys)), keys.size()))),
            JoinKind.SEMI,
            List.of(new JoinKey(0, 0, nullsMatch)),
            null,
            feedback);
    Set<Object> wanted = new TreeSet<>(Values::compare);
    keys.stream().filter(key -> key != null || nullsMatch).forEach(wanted::add);
    assertSameRows(
        Scans.rows(join),
        table.select(List.of(column), condition).stream()
            .filter(row -> wanted.contains(row.get(0)))
            .toList(),
        describe(request));
  }

  private void checkLimit(Condition condition) {
    int limit = random.nextInt(1, 300);
    ScanRequest request = request(table.someColumns(ANY), condition, List.of(), limit, null);
    assertSameRows(
        scan(request).stream().limit(limit).toList(),
        table.select(request.outputs(), condition).stream().limit(limit).toList(),
        describe(request));
  }

  private void checkTop(Condition condition) {
    int column = Draws.oneOf(table.allColumns(FLAT), random);
    TopRows top =
        new TopRows(column, random.nextBoolean(), random.nextBoolean(), random.nextInt(1, 30));
    ScanRequest request = request(List.of(column), condition, List.of(), ScanRequest.NO_LIMIT, top);
    List<List<Object>> expected = first(table.select(List.of(column), condition), top);
    if (expected.size() == top.count() && random.nextBoolean()) {
      top.tighten(expected.get(expected.size() - 1).get(0));
    }
    assertSameRows(first(scan(request), top), expected, describe(request));
  }

  private void checkAggregates(Condition condition) {
    List<Integer> flat = table.allColumns(FLAT);
    List<Integer> keys =
        switch (random.nextInt(4)) {
          case 0 -> List.of(Draws.oneOf(flat, random));
          case 1 -> List.of(table.columns.size() - 1);
          default -> List.of();
        };
    List<ScanAggregate> aggregates = new ArrayList<>();
    for (int left = random.nextInt(1, 4); left > 0; left--) {
      ScanAggregate.Kind kind = Draws.oneOf(List.of(ScanAggregate.Kind.values()), random);
      aggregates.add(
          new ScanAggregate(
              kind, Draws.oneOf(isCount(kind) ? table.allColumns(ANY) : flat, random)));
    }
    List<List<Object>> ofOneRow = new ArrayList<>();
    for (List<Object> row : table.select(table.allColumns(ANY), condition)) {
      ofOneRow.add(
          Stream.concat(keys.stream().map(row::get), aggregates.stream().map(each -> of(each, row)))
              .toList());
    }
    ScanRequest request = request(keys, condition, aggregates, ScanRequest.NO_LIMIT, null);
    assertSameRows(addUp(scan(request), request), addUp(ofOneRow, request), describe(request));
  }

  private static Object of(ScanAggregate aggregate, List<Object> row) {
    return switch (aggregate.kind()) {
      case COUNT_ROWS -> 1L;
      case COUNT -> row.get(aggregate.column()) == null ? 0L : 1L;
      case MIN, MAX -> row.get(aggregate.column());
    };
  }

  /** Combines partial results into one row for each key, in order of key. */
  private static List<List<Object>> addUp(List<List<Object>> partials, ScanRequest request) {
    int keys = request.outputs().size();
    Map<List<Object>, List<Object>> totals = new TreeMap<>(Values::compare);
    for (List<Object> partial : partials) {
      List<Object> total = totals.putIfAbsent(partial.subList(0, keys), new ArrayList<>(partial));
      for (int i = keys; total != null && i < partial.size(); i++) {
        total.set(
            i, combine(request.aggregates().get(i - keys).kind(), total.get(i), partial.get(i)));
      }
    }
    return totals.values().stream().map(RandomQuestions::withOneZero).toList();
  }

  private static Object combine(ScanAggregate.Kind kind, Object left, Object right) {
    if (left == null || right == null) {
      return left == null ? right : left;
    }
    if (isCount(kind)) {
      return (Long) left + (Long) right;
    }
    return Values.compare(left, right) < 0 == (kind == ScanAggregate.Kind.MIN) ? left : right;
  }

  private static boolean isCount(ScanAggregate.Kind kind) {
    return kind == ScanAggregate.Kind.COUNT_ROWS || kind == ScanAggregate.Kind.COUNT;
  }

  private static List<List<Object>> first(List<List<Object>> rows, TopRows top) {
    Comparator<Object> ascending = Values::compare;
    Comparator<Object> values = top.descending() ? ascending.reversed() : ascending;
    Comparator<Object> order =
        top.nullsFirst() ? Comparator.nullsFirst(values) : Comparator.nullsLast(values);
    return rows.stream()
        .sorted(Comparator.comparing(row -> row.get(0), order))
        .limit(top.count())
        .map(RandomQuestions::withOneZero)
        .toList();
  }

  /** The two zeros are equal, so either may stand for both. */
  private static List<Object> withOneZero(List<Object> row) {
    return row.stream()
        .map(value -> value instanceof Double number ? number + 0.0 : value)
        .toList();
  }

  private ScanRequest request(
      List<Integer> outputs,
      Condition condition,
      List<ScanAggregate> aggregates,
      long limit,
      TopRows top) {
    return new ScanRequest(table.columns, outputs, condition, List.of(), aggregates, limit, top);
  }

  private List<List<Object>> scan(ScanRequest request) {
    QueryContext context = QueryContext.unlimited(2);
    List<List<Object>> rows = Scans.rows(source, request, context);
    afterScan.accept(request.condition(), context.counters());
    return rows;
  }

  private String describe(ScanRequest request) {
    return request + " on " + table;
  }
}

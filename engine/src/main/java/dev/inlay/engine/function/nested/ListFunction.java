package dev.inlay.engine.function.nested;

import static dev.inlay.engine.type.SimpleType.BIGINT;
import static dev.inlay.engine.type.SimpleType.BOOLEAN;
import static dev.inlay.engine.type.SimpleType.INTEGER;
import static dev.inlay.engine.type.SimpleType.VARCHAR;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.function.kernel.Binding;
import dev.inlay.engine.function.kernel.CallSite;
import dev.inlay.engine.function.kernel.Row;
import dev.inlay.engine.function.kernel.ScalarFunction;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.Values;
import dev.inlay.engine.vector.ValueSize;
import dev.inlay.engine.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Searching, cutting and combining lists. */
public enum ListFunction implements ScalarFunction {
  POSITION(
      "list_position list_indexof array_position(list, x)",
      "Where x first is, from 1, or NULL. It finds a NULL too."),
  CONCAT(
      "list_concat list_cat array_concat array_cat(list, ...)",
      "Joins lists, skipping those that are NULL."),
  APPEND("list_append array_append(list, x)", "With x at the end. A NULL list counts as empty."),
  SLICE(
      "list_slice array_slice(list, first, last)",
      "`x[first:last]` of a list or of text, with both ends. A negative position counts from the end."),
  SORT("list_sort array_sort(list[, 'DESC'])", "In order, with NULLs last."),
  REVERSE_SORT(
      "list_reverse_sort array_reverse_sort(list)", "In descending order, with NULLs last."),
  REVERSE("list_reverse array_reverse(list)", "The elements in reverse order."),
  DISTINCT("list_distinct array_distinct(list)", "Without repeats and NULLs."),
  MIN("list_min(list)", "The least element that is not NULL."),
  MAX("list_max(list)", "The greatest element that is not NULL."),
  FIRST("list_first(list)", "The first element."),
  LAST("list_last(list)", "The last element."),
  INTERSECT(
      "list_intersect array_intersect(list, other)",
      "The elements of both, without repeats and NULLs."),
  HAS_ANY(
      "list_has_any array_has_any(list, other)", "Whether they share an element that is not NULL."),
  HAS_ALL(
      "list_has_all array_has_all(list, other)",
      "Whether the list has every element of the other that is not NULL."),
  FLATTEN("flatten(lists)", "Joins the lists in a list."),
  TO_STRING(
      "array_to_string array_join(list, separator)", "Joins the elements as text, skipping NULLs.");

  private final String usage;
  private final String description;

  ListFunction(String usage, String description) {
    this.usage = usage;
    this.description = description;
  }

  @Override
  public String usage() {
    return usage;
  }

  @Override
  public String description() {
    return description;
  }

  @Override
  public boolean isStrict() {
    return this != POSITION && this != CONCAT && this != APPEND;
  }

  @Override
  public Binding bind(CallSite call) {
    switch (this) {
      case CONCAT -> call.requireCount(1, Integer.MAX_VALUE);
      case SLICE -> call.requireCount(3, 3);
      case SORT -> call.requireCount(1, 2);
      case POSITION, APPEND, INTERSECT, HAS_ANY, HAS_ALL, TO_STRING -> call.requireCount(2, 2);
      default -> call.requireCount(1, 1);
    }
    if (this == SLICE && call.type(0) == VARCHAR) {
      call.expect(VARCHAR, BIGINT, BIGINT);
      return Binding.toText(
          row ->
              slice(row.text(0).codePoints().mapToObj(Character::toString).toList(), row).stream()
                  .collect(Collectors.joining()));
    }
    ListType type = listType(call);
    return switch (this) {
      case POSITION -> total(INTEGER, ListFunction::position);
      case CONCAT -> total(type, arguments -> flatten(arguments));
      case APPEND ->
          total(
              type, arguments -> flatten(Arrays.asList(arguments.get(0), arguments.subList(1, 2))));
      case SLICE -> {
        call.expect(type, BIGINT, BIGINT);
        yield Binding.byRow(type, row -> slice(row.list(0), row));
      }
      case SORT -> {
        call.expect(1, type, VARCHAR);
        yield Binding.byRow(type, row -> sort(row.list(0), row.count() == 2 ? row.text(1) : "ASC"));
      }
      case REVERSE ->
          Binding.byRow(
              type,
              row -> {
                List<@Nullable Object> reversed = new ArrayList<>(row.list(0));
                Collections.reverse(reversed);
                return reversed;
              });
      case REVERSE_SORT -> Binding.byRow(type, row -> sort(row.list(0), "DESC"));
      case FIRST, LAST ->
          Binding.byRow(
              type.element(),
              row -> {
                List<@Nullable Object> list = row.list(0);
                return list.isEmpty() ? null : list.get(this == FIRST ? 0 : list.size() - 1);
              });
      case INTERSECT ->
          Binding.byRow(
              type,
              row ->
                  distinct(row.list(0)).stream().filter(distinct(row.list(1))::contains).toList());
      case DISTINCT -> Binding.byRow(type, row -> List.copyOf(distinct(row.list(0))));
      case MIN -> Binding.byRow(type.element(), row -> distinct(row.list(0)).pollFirst());
      case MAX -> Binding.byRow(type.element(), row -> distinct(row.list(0)).pollLast());
      case HAS_ANY ->
          Binding.byRow(
              BOOLEAN,
              row ->
                  distinct(row.list(1)).stream().anyMatch(distinct(row.list(0))::contains)
                      ? 1L
                      : 0L);
      case HAS_ALL ->
          Binding.byRow(
              BOOLEAN, row -> distinct(row.list(0)).containsAll(distinct(row.list(1))) ? 1L : 0L);
      case FLATTEN -> {
        if (!(type.element() instanceof ListType inner)) {
          throw call.mismatch();
        }
        yield Binding.byRow(inner, row -> flatten(row.list(0)));
      }
      case TO_STRING -> {
        call.cast(0, new ListType(VARCHAR));
        call.coerce(1, VARCHAR);
        yield Binding.byRow(VARCHAR, row -> join(row.list(0), row.text(1)));
      }
    };
  }

  /** {@code x || y}, which unlike {@link #CONCAT} is NULL if either is. */
  public static Binding joinStrictly(CallSite call) {
    return Binding.byRow(
        CONCAT.listType(call), row -> flatten(Arrays.asList(row.value(0), row.value(1))));
  }

  /** Converts the first argument, and any that must agree with it, and returns its type. */
  private ListType listType(CallSite call) {
    boolean allLists = this == CONCAT || this == INTERSECT || this == HAS_ANY || this == HAS_ALL;
    DataType given = allLists ? call.unify(0) : call.type(0);
    if (!(given instanceof ListType) && given != SimpleType.NULL) {
      throw call.mismatch();
    }
    DataType element = given instanceof ListType list ? list.element() : given;
    ListType type =
        new ListType(
            this == POSITION || this == APPEND ? NestedFunction.coerceKey(call, element) : element);
    call.cast(0, type);
    return type;
  }

  /** A function of boxed arguments, any of which may be NULL. */
  private static Binding total(
      DataType type, Function<List<@Nullable Object>, @Nullable Object> formula) {
    return Binding.total(
        type,
        inputs -> {
          VectorBuilder results = VectorBuilder.of(type);
          List<@Nullable Object> arguments = new ArrayList<>();
          long bytes = 0;
          for (int row = 0; row < inputs.size(); row++) {
            arguments.clear();
            for (int i = 0; i < inputs.count(); i++) {
              arguments.add(inputs.get(i, row));
            }
            Object value = formula.apply(arguments);
            bytes += ValueSize.of(value);
            ValueSize.checkTogether(bytes);
            results.appendValue(value);
          }
          return results.build();
        });
  }

  private static @Nullable Long position(List<@Nullable Object> arguments) {
    if (arguments.get(0) instanceof List<?> list) {
      for (int i = 0; i < list.size(); i++) {
        if (Values.compare(list.get(i), arguments.get(1)) == 0) {
          return i + 1L;
        }
      }
    }
    return null;
  }

  private static List<@Nullable Object> flatten(List<? extends @Nullable Object> lists) {
    List<@Nullable Object> elements = new ArrayList<>();
    for (Object each : lists) {
      if (each instanceof List<?> list) {
        ValueSize.check((long) elements.size() + list.size(), ValueSize.ELEMENT_BYTES);
        elements.addAll(list);
      }
    }
    return elements;
  }

  private static <T extends @Nullable Object> List<T> slice(List<T> list, Row row) {
    long first = row.integer(1);
    long last = row.integer(2);
    long from = Math.max(first < 0 ? list.size() + first : first - 1, 0);
    long to = Math.min(last < 0 ? list.size() + last + 1 : last, list.size());
    return from < to ? list.subList((int) from, (int) to) : List.of();
  }

  private static List<@Nullable Object> sort(List<@Nullable Object> list, String direction) {
    boolean descending = direction.equalsIgnoreCase("DESC");
    if (!descending && !direction.equalsIgnoreCase("ASC")) {
      throw new InlayException(
          ErrorCode.INVALID_ARGUMENT, "A list sorts ASC or DESC, not '" + direction + "'");
    }
    List<@Nullable Object> sorted = new ArrayList<>(list);
    sorted.sort(
        (left, right) ->
            descending && left != null && right != null
                ? Values.compare(right, left)
                : Values.compare(left, right));
    return sorted;
  }

  /** The elements that are not NULL. */
  static NavigableSet<Object> distinct(List<@Nullable Object> list) {
    return list.stream()
        .filter(Objects::nonNull)
        .collect(Collectors.toCollection(() -> new TreeSet<Object>(Values::compare)));
  }

  private static @Nullable Bytes join(List<@Nullable Object> texts, String separator) {
    List<String> present = texts.stream().filter(Objects::nonNull).map(String::valueOf).toList();
    ValueSize.check(present.size() - 1L, separator.length());
    return present.isEmpty() && !texts.isEmpty()
        ? null
        : Bytes.utf8(String.join(separator, present));
  }
}

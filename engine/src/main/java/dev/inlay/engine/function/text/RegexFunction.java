package dev.inlay.engine.function.text;

import static dev.inlay.engine.type.SimpleType.BIGINT;
import static dev.inlay.engine.type.SimpleType.BOOLEAN;
import static dev.inlay.engine.type.SimpleType.VARCHAR;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.function.kernel.Binding;
import dev.inlay.engine.function.kernel.CallSite;
import dev.inlay.engine.function.kernel.Row;
import dev.inlay.engine.function.kernel.ScalarFunction;
import dev.inlay.engine.type.ListType;
import java.util.Objects;
import java.util.function.Function;

/** Regular expressions. Each takes options as a last argument. */
public enum RegexFunction implements ScalarFunction {
  MATCHES(
      "regexp_matches regexp_like(text, pattern[, options])",
      "`text ~ pattern`: whether the pattern matches anywhere. `!~` is the opposite."),
  IMATCHES(
      "regexp_imatches(text, pattern[, options])",
      "`text ~* pattern`: the same without case. `!~*` is the opposite."),
  FULL_MATCH(
      "regexp_full_match(text, pattern[, options])",
      "`text SIMILAR TO pattern`: whether it matches all of the text."),
  REPLACE(
      "regexp_replace(text, pattern, new[, options])",
      "Replaces the first match, or with the option `g` all. `\\1` stands for a group."),
  EXTRACT(
      "regexp_extract(text, pattern[, group[, options]])",
      "The first match, or a group of it. Empty if there is none."),
  EXTRACT_ALL(
      "regexp_extract_all(text, pattern[, group[, options]])",
      "The same of every match, as a list."),
  SPLIT(
      "regexp_split_to_array string_split_regex(text, pattern[, options])",
      "The parts between the matches.");

  private final String usage;
  private final String description;

  RegexFunction(String usage, String description) {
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
  public Binding bind(CallSite call) {
    int optionsAt = this == REPLACE || this == EXTRACT || this == EXTRACT_ALL ? 3 : 2;
    call.requireCount(this == REPLACE ? 3 : 2, optionsAt + 1);
    call.expect(
        2, VARCHAR, VARCHAR, this == EXTRACT || this == EXTRACT_ALL ? BIGINT : VARCHAR, VARCHAR);
    if (call.count() > optionsAt && !call.isConstant(optionsAt)) {
      throw new InlayException(
          ErrorCode.UNSUPPORTED, "The options of a regular expression must be a constant");
    }
    String options = call.count() > optionsAt ? Objects.toString(call.constant(optionsAt), "") : "";
    boolean global = this == REPLACE && options.contains("g");
    String flags = (this == IMATCHES ? "i" : "") + (global ? options.replace("g", "") : options);
    Function<Row, Pattern> patterns = call.prepared(1, pattern -> Regex.compile(pattern, flags));
    Function<Row, Matcher> matchers =
        row -> patterns.apply(row).matcher(StoppableText.of(row.text(0), row));
    Binding.Overload overload = overload(matchers, global);
    return Binding.strict(
        overload.type(),
        inputs -> {
          try {
            return overload.kernel().apply(inputs);
          } catch (StackOverflowError e) {
            throw Regex.tooDeep();
          }
        });
  }

  private Binding.Overload overload(Function<Row, Matcher> matchers, boolean global) {
    ListType texts = new ListType(VARCHAR);
    return switch (this) {
      case MATCHES, IMATCHES -> Binding.byRow(BOOLEAN, row -> matchers.apply(row).find() ? 1L : 0L);
      case FULL_MATCH -> Binding.byRow(BOOLEAN, row -> matchers.apply(row).matches() ? 1L : 0L);
      case REPLACE ->
          Binding.toText(
              row -> Regex.replace(matchers.apply(row), row.text(0), row.text(2), global));
      case EXTRACT ->
          Binding.toText(
              row -> {
                Matcher matcher = matchers.apply(row);
                return Regex.next(matcher, row.text(0)) && group(row) <= matcher.groupCount()
                    ? Objects.toString(Regex.group(matcher, group(row)), "")
                    : "";
              });
      case EXTRACT_ALL ->
          Binding.byRow(
              texts, row -> Regex.extractAll(matchers.apply(row), row.text(0), group(row)));
      case SPLIT -> Binding.byRow(texts, row -> Regex.split(matchers.apply(row), row.text(0)));
    };
  }

  private static long group(Row row) {
    return row.count() > 2 ? row.integer(2) : 0;
  }
}

package dev.inlay.lake.text.csv;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.text.Text;
import dev.inlay.lake.text.value.Convention;
import dev.inlay.lake.text.value.Guess;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Settles how each column of a file reads 1,234 and 03/04/2020. The head settles most. For the
 * others the file is read on when a value depends on it, and the answer is kept. An answer follows
 * from the file alone, so it is the same whoever asks and whatever the sample was.
 */
final class Conventions {
  private final Text text;
  private final int start;
  private final int separator;
  private final Supplier<Guesses> fresh;
  private final AtomicReferenceArray<@Nullable Convention> settled;

  /** The columns in which a date has been seen that the order of day and month matters to. */
  private final Set<Integer> ordered = ConcurrentHashMap.newKeySet();

  /** What all of the text showed, once it has been read to its end. */
  private @Nullable Guesses whole;

  Conventions(Text text, int start, int separator, Supplier<Guesses> fresh, int width) {
    this.text = text;
    this.start = start;
    this.separator = separator;
    this.fresh = fresh;
    this.settled = new AtomicReferenceArray<>(width);
  }

  @Nullable Convention known(int column) {
    return settled.get(column);
  }

  boolean isOrdered(int column) {
    return ordered.contains(column);
  }

  /** Null if nothing in the file settles it. */
  synchronized @Nullable Convention settle(int column, QueryContext context) {
    if (known(column) == null && whole == null) {
      Guesses seen = fresh.get();
      seen.addUntil(
          () -> {
            learn(seen, false);
            return known(column) != null;
          },
          text,
          start,
          context);
      if (known(column) == null) {
        learn(seen, true);
      }
    }
    return known(column);
  }

  /** The same, for a value that cannot be read without. */
  synchronized Convention require(int column, String name, QueryContext context) {
    Convention convention = settle(column, context);
    if (convention != null) {
      return convention;
    }
    Guess guess = Objects.requireNonNull(whole).columns().get(column);
    String doubt = Objects.requireNonNull(guess.doubt());
    String place = "%s, column %s: '%s' is ambiguous".formatted(text.file().path(), name, doubt);
    if (!guess.hasDates()) {
      throw new InlayException(
          ErrorCode.INVALID_CAST,
          place
              + ", as nothing in the file shows whether the mark starts a fraction or groups"
              + " thousands. Set the option decimal_separator to '.' or ','");
    }
    String mark = doubt.matches("\\d+/.*") ? "/" : "-";
    String year = doubt.matches("\\d+.\\d+.\\d{4}.*") ? "%Y" : "%y";
    throw new InlayException(
        ErrorCode.INVALID_DATETIME,
        "%s, as nothing in the file shows whether the day or the month comes first. Set the option dateformat to '%s' or '%s'"
            .formatted(
                place, String.join(mark, "%d", "%m", year), String.join(mark, "%m", "%d", year)));
  }

  /** Settles what the records from the first on allow. */
  synchronized void learn(Guesses seen, boolean isWhole) {
    Set<Convention> ofNumbers = EnumSet.noneOf(Convention.class);
    Set<Convention> ofDates = EnumSet.noneOf(Convention.class);
    for (Guess guess : seen.columns()) {
      if (guess.shown() != null && !guess.isText()) {
        (guess.hasDates() ? ofDates : ofNumbers).add(guess.shown());
      }
    }
    boolean dotsGroup = seen.columns().stream().anyMatch(Guess::groupsWithDots);
    for (int column = 0; column < settled.length(); column++) {
      Guess guess = seen.columns().get(column);
      Convention convention = guess.shown();
      String doubt = guess.doubt();
      if (convention == null && doubt != null) {
        convention =
            guess.hasDates()
                ? ofDate(ofDates, ofNumbers)
                : ofNumber(doubt, ofNumbers, dotsGroup, isWhole);
      } else if (convention == null && isWhole) {
        convention = Convention.AMERICAN;
      }
      if (guess.hasDates() && (guess.shown() != null || doubt != null)) {
        ordered.add(column);
      }
      settled.compareAndSet(column, null, convention);
    }
    whole = isWhole ? seen : whole;
  }

  /** Nobody who writes decimal commas puts the month first. */
  private static @Nullable Convention ofDate(Set<Convention> dates, Set<Convention> numbers) {
    return dates.isEmpty() && only(numbers) == Convention.EUROPEAN
        ? Convention.EUROPEAN
        : only(dates);
  }

  private @Nullable Convention ofNumber(
      String doubt, Set<Convention> others, boolean dotsGroup, boolean isWhole) {
    boolean hasComma = doubt.contains(",");
    if (!hasComma && separator == ',' && !dotsGroup) {
      return only(others) == Convention.EUROPEAN ? null : Convention.AMERICAN;
    }
    if (!others.isEmpty()) {
      return only(others);
    }
    if (!hasComma) {
      // It is how programs write three decimals, and they seldom choose semicolons.
      return separator == ';' ? null : Convention.AMERICAN;
    }
    if (isWhole && (separator == ',' || separator == ';')) {
      return separator == ',' ? Convention.AMERICAN : Convention.EUROPEAN;
    }
    return null;
  }

  static @Nullable Convention only(Set<Convention> conventions) {
    return conventions.size() == 1 ? conventions.iterator().next() : null;
  }
}

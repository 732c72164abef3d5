package dev.inlay.lake.text.value;

import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.Types;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a column's values have shown so far of its type and its convention. */
public final class Guess {
  private final Spelling spelling;
  private final IsoMoment moments = new IsoMoment();

  /** The type under each convention. */
  private DataType american = SimpleType.NULL;

  private DataType european = SimpleType.NULL;
  private @Nullable Convention shown;
  private @Nullable String doubt;
  private boolean hasDates;
  private boolean hasSpacedDigits;
  private boolean groupsWithDots;

  /** Of true and false, those that were seen in another language. */
  private final Set<String> translated = new HashSet<>();

  public Guess(Spelling spelling) {
    this.spelling = spelling;
  }

  /** Takes in a value that has no spaces around it. */
  public void add(byte[] text, int from, int to) {
    DataType plain = spelling.hasFormat() ? null : plainType(text, from, to);
    if (plain == null) {
      add(new String(text, from, to - from, StandardCharsets.UTF_8));
    } else {
      american = wider(american, plain);
      european = wider(european, plain);
    }
  }

  /** NULL before the first value. */
  public DataType type(Convention convention) {
    DataType type = convention == Convention.AMERICAN ? american : european;
    if (translated.size() == 1) {
      return SimpleType.VARCHAR; // Without its opposite, SAND or VERO is just a word.
    }
    // 123 456 789 is more often an identifier, unless there are fractions about.
    return hasSpacedDigits && type != SimpleType.DOUBLE ? SimpleType.VARCHAR : type;
  }

  /** Whether no further value can change its type. */
  public boolean isText() {
    return american == SimpleType.VARCHAR && european == SimpleType.VARCHAR;
  }

  /** The convention of the first value that has a meaning under only one. */
  public @Nullable Convention shown() {
    return shown;
  }

  /** The first value that has a different meaning under each convention. */
  public @Nullable String doubt() {
    return doubt;
  }

  /** Whether a number such as 1.234,5 has shown that dots group digits. */
  public boolean groupsWithDots() {
    return groupsWithDots && european != SimpleType.VARCHAR;
  }

  /** Whether the convention is about dates, and not numbers. */
  public boolean hasDates() {
    return hasDates;
  }

  private @Nullable DataType plainType(byte[] text, int from, int to) {
    DataType number = Numbers.typeOf(text, from, to);
    if (number != null) {
      Convention known = spelling.numbers() == null ? shown : spelling.numbers();
      return number == SimpleType.BIGINT || known == Convention.AMERICAN ? number : null;
    }
    return Booleans.read(text, from, to) >= 0 ? SimpleType.BOOLEAN : moments.typeOf(text, from, to);
  }

  private void add(String text) {
    Reading first = read(text, Convention.AMERICAN);
    Reading second = read(text, Convention.EUROPEAN);
    american = wider(american, first == null ? SimpleType.VARCHAR : first.type());
    european = wider(european, second == null ? SimpleType.VARCHAR : second.type());
    groupsWithDots |= first == null && second != null && !hasDates && text.contains(".");
    if (shown == null && (first == null) != (second == null)) {
      shown = first == null ? Convention.EUROPEAN : Convention.AMERICAN;
    } else if (doubt == null && first != null && second != null && !first.equals(second)) {
      doubt = text;
    }
  }

  private record Reading(String plain, DataType type) {}

  private @Nullable Reading read(String text, Convention convention) {
    String number = spelling.formatted(text) == null ? spelling.number(text, convention) : null;
    if (number != null) {
      hasSpacedDigits |= spelling.thousands() == null && text.contains(" ");
      return new Reading(
          number, NumberText.isCode(text, number) ? SimpleType.VARCHAR : NumberText.typeOf(number));
    }
    String date = spelling.date(text, convention);
    if (date != null) {
      hasDates = true;
      DataType type = moments.typeOf(Bytes.utf8(date).array(), 0, date.length());
      return type == null ? null : new Reading(date, type);
    }
    byte[] bytes = Bytes.utf8(text).array();
    if (Booleans.read(bytes, 0, bytes.length) >= 0) {
      return new Reading(text, SimpleType.BOOLEAN);
    }
    String truth = Booleans.translate(text);
    if (truth != null) {
      translated.add(truth);
      return new Reading(truth, SimpleType.BOOLEAN);
    }
    return MomentText.time(text) == null ? null : new Reading(text, SimpleType.TIME);
  }

  /** The type that keeps the values of two guessed ones. */
  public static DataType wider(DataType left, DataType right) {
    if (left == right) {
      return left;
    }
    // A DOUBLE would drop digits of the integers that are too long for BIGINT.
    boolean dropsDigits =
        (left == SimpleType.DOUBLE && right instanceof DecimalType)
            || (right == SimpleType.DOUBLE && left instanceof DecimalType);
    boolean mixesBooleans =
        (left == SimpleType.BOOLEAN && Types.isNumber(right))
            || (right == SimpleType.BOOLEAN && Types.isNumber(left));
    DataType common = dropsDigits || mixesBooleans ? null : Types.common(left, right);
    return common == null ? SimpleType.VARCHAR : common;
  }
}

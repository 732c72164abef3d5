package dev.inlay.lake.text.value;

import dev.inlay.engine.function.time.Strptime;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.Types;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a file that people may have made spells its values. A part is null unless the user gave it.
 *
 * @param numbers follows from the decimal mark
 * @param thousands the marks that group digits
 */
public record Spelling(
    @Nullable Convention numbers,
    @Nullable String thousands,
    Strptime.@Nullable Format dateFormat,
    Strptime.@Nullable Format timestampFormat) {
  public static final Spelling ANY = new Spelling(null, null, null, null);

  private static final Pattern DAY_FIRST = Pattern.compile("%d.%m.%[Yy].*");
  private static final Pattern MONTH_FIRST = Pattern.compile("%m.%d.%[Yy].*");

  /** Years past 9999 or before 1, and named zones, are left to CAST. */
  private static final Pattern RARE_ISO = Pattern.compile("[+-]?\\d{4,}-\\d\\d-\\d\\d.*");

  public Kind kindOf(String text) {
    byte[] bytes = Bytes.utf8(text).array();
    if (Booleans.read(bytes, 0, bytes.length) >= 0) {
      return Kind.BOOLEAN;
    }
    if (formatted(text) != null) {
      return Kind.MOMENT;
    }
    if (number(text, Convention.AMERICAN) != null || number(text, Convention.EUROPEAN) != null) {
      return Kind.NUMBER;
    }
    boolean isMoment =
        text.chars().anyMatch(Character::isDigit)
            && (date(text, Convention.AMERICAN) != null
                || date(text, Convention.EUROPEAN) != null
                || MomentText.time(text) != null);
    return isMoment ? Kind.MOMENT : Kind.TEXT;
  }

  /**
   * Converts texts that have no spaces around them.
   *
   * @param stated whether the user asked for the type, so that 007 is a number and "yes" is true
   * @param known the column's convention, if that is settled
   * @param settler is asked for it otherwise, and only when a value depends on it
   */
  public Converter converter(
      DataType type, boolean stated, @Nullable Convention known, Supplier<Convention> settler) {
    if (Types.isNumber(type)) {
      Convention convention = numbers == null ? known : numbers;
      int point = convention == null ? Numbers.NO_POINT : convention.point;
      Respelling rare = under(convention, settler, stated ? this::number : this::numberUnlessCode);
      return texts -> new Numbers(texts, type, point, rare).convert();
    }
    if (Types.isDateOrTimestamp(type)) {
      Respelling usual = under(known, settler, this::date);
      Respelling rare =
          text -> {
            String plain = usual.plain(text);
            return plain == null && RARE_ISO.matcher(text).matches() ? text : plain;
          };
      return hasFormat()
          ? texts -> Boxed.convert(texts, type, rare.then(IsoMoment.parser(type)))
          : texts -> IsoMoment.convert(texts, type, rare);
    }
    if (type == SimpleType.TIME) {
      Respelling clock = text -> text.equals("24:00:00") ? text : MomentText.time(text);
      return texts -> Boxed.convert(texts, type, clock.then(Boxed.asCast(type)));
    }
    if (type == SimpleType.BOOLEAN) {
      Respelling orAsCast = text -> Objects.requireNonNullElse(Booleans.translate(text), text);
      return texts -> Booleans.convert(texts, stated ? orAsCast : Booleans::translate);
    }
    return Converter.of(type);
  }

  private static Respelling under(
      @Nullable Convention known,
      Supplier<Convention> settler,
      BiFunction<String, Convention, @Nullable String> reading) {
    if (known != null) {
      return text -> reading.apply(text, known);
    }
    return text -> {
      String american = reading.apply(text, Convention.AMERICAN);
      String european = reading.apply(text, Convention.EUROPEAN);
      return Objects.equals(american, european) || settler.get() == Convention.AMERICAN
          ? american
          : european;
    };
  }

  boolean hasFormat() {
    return dateFormat != null || timestampFormat != null;
  }

  @Nullable String number(String text, Convention convention) {
    return NumberText.plain(text, numbers == null ? convention : numbers, thousands);
  }

  private @Nullable String numberUnlessCode(String text, Convention convention) {
    String plain = number(text, convention);
    return plain == null || NumberText.isCode(text, plain) ? null : plain;
  }

  /** A date, with any time. A format also gives the order of day and month in other spellings. */
  @Nullable String date(String text, Convention convention) {
    String formatted = formatted(text);
    if (formatted != null) {
      return formatted;
    }
    Strptime.Format format = dateFormat == null ? timestampFormat : dateFormat;
    if (format != null && DAY_FIRST.matcher(format.fields()).matches()) {
      return MomentText.date(text, Convention.EUROPEAN);
    }
    boolean monthFirst = format != null && MONTH_FIRST.matcher(format.fields()).matches();
    return MomentText.date(text, monthFirst ? Convention.AMERICAN : convention);
  }

  /** The plain form of text that is in one of the user's formats. */
  @Nullable String formatted(String text) {
    String date = read(dateFormat, text);
    return date == null ? read(timestampFormat, text) : date.replaceFirst("T00:00$", "");
  }

  private static @Nullable String read(Strptime.@Nullable Format format, String text) {
    try {
      return format == null
          ? null
          : LocalDateTime.ofInstant(format.read(text), ZoneOffset.UTC)
              + (format.type().zoned() ? "Z" : "");
    } catch (DateTimeException e) {
      return null;
    }
  }
}

package dev.inlay.lake.text.csv;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.error.Limit;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.lake.format.FormatOptions;
import dev.inlay.lake.text.Sample;
import dev.inlay.lake.text.Sniffer;
import dev.inlay.lake.text.Syntax;
import dev.inlay.lake.text.Text;
import dev.inlay.lake.text.value.Convention;
import dev.inlay.lake.text.value.Guess;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Works out a file's dialect and header from its head, and its types from the whole sample.
 *
 * @param usual the separator that the extension suggests
 */
record CsvSniffer(int usual, CsvOptions options) implements Sniffer {
  /** The line by which Excel is told the separator. */
  private static final Pattern HINT = Pattern.compile("(?i)\"?sep=([\\t -~])\"?[\\t ,;|]*");

  private static final Pattern SPREADSHEET =
      Pattern.compile("(?s)(?:PK\\x03\\x04|\\xD0\\xCF\\x11\\xE0).*");

  @Override
  public Sniffer configure(FormatOptions given) {
    return new CsvSniffer(usual, CsvOptions.of(given));
  }

  @Override
  public @Nullable Charset encoding() {
    return options.encoding();
  }

  @Override
  public Syntax sniff(Sample sample, QueryContext context) {
    Text text = sample.text();
    String path = text.file().path();
    Outline outline = outline(sample);
    Head head = outline.grid().head();
    Dialect dialect = outline.grid().dialect();
    int width = outline.width();
    int start = outline.start();
    int quote = outline.grid().unclosedQuote();
    if (quote < start) {
      throw new InlayException(
          ErrorCode.CORRUPT_FILE, text.place(quote, context) + ": " + CsvRecords.UNCLOSED_QUOTE);
    }
    Limit.COLUMNS.check(width, "The first record of " + path);
    List<Field> stated =
        options.columns().type(options.columns().name(outline.header(), width), path);
    Notation notation = new Notation(dialect, outline.isPadded(), head.charset(), options.nulls());

    Supplier<Guesses> fresh = () -> new Guesses(notation, options.spelling(), stated);
    Conventions conventions = new Conventions(text, start, dialect.separator(), fresh, width);
    Guesses seen = fresh.get();
    int end = seen.add(head.bytes(), start, head.to(), head.isWhole());
    conventions.learn(seen, head.isWhole());
    Findings findings = findings(outline, seen, stated, conventions, text);
    List<Field> fields = widen(stated, stated, seen, conventions, context);
    if (sample.length() > head.to()) {
      end = seen.add(sample.bytes(), end, sample.length(), sample.isWhole());
      fields = widen(fields, stated, seen, conventions, context);
      findings = findings.withSample(Evidence.in(seen, stated, dialect.separator()));
    }
    if (options.sampleRows() > seen.rows() && !sample.isWhole()) {
      Guesses more = fresh.get();
      more.addUntil(() -> more.rows() >= options.sampleRows(), text, start, context);
      fields = widen(fields, stated, more, conventions, context);
    }
    int recordBytes = (int) Math.max(1, (end - start) / Math.max(1, seen.rows()));
    return new CsvSyntax(
        notation, options, stated, fields, conventions, findings, null, start, recordBytes);
  }

  /** Those of the head alone. */
  private static Findings findings(
      Outline outline, Guesses seen, List<Field> columns, Conventions conventions, Text text) {
    Map<Integer, Optional<Convention>> doubts = new TreeMap<>();
    for (int column = 0; column < columns.size(); column++) {
      if (seen.columns().get(column).doubt() != null) {
        doubts.put(column, Optional.ofNullable(conventions.known(column)));
      }
    }
    List<Evidence> evidence = Evidence.in(seen, columns, outline.grid().dialect().separator());
    boolean isFromProgram = text.wide() == null && Origin.isProgram(outline, seen);
    return new Findings(evidence, evidence, doubts, isFromProgram);
  }

  /** The head doubles until it holds two records, so it does not depend on the sample's length. */
  private Outline outline(Sample sample) {
    for (int bytes = Sample.HEAD_BYTES; ; bytes *= 2) {
      boolean grows = true;
      while (grows && sample.length() < bytes) {
        grows = sample.grow();
      }
      boolean isUtf8 = sample.text().wide() != null || (sample.start() > 0 && encoding() == null);
      Head head =
          new Head(
              sample.bytes(),
              sample.start(),
              Math.min(bytes, sample.length()),
              sample.length() < bytes,
              isUtf8 ? StandardCharsets.UTF_8 : encoding());
      Outline outline = outline(head, sample.text().file().path());
      if (head.isWhole() || outline.isComplete()) {
        return outline;
      }
    }
  }

  private Outline outline(Head head, String path) {
    String first = head.firstLine();
    if (SPREADSHEET.matcher(first).matches()) {
      throw new InlayException(
          ErrorCode.CORRUPT_FILE, path + " is a workbook or an archive, not text. Save it as CSV");
    }
    Matcher hint = HINT.matcher(first);
    boolean isHinted = hint.matches();
    long skipped = Math.max(isHinted ? 1 : 0, Objects.requireNonNullElse(options.skip(), 0L));
    Dialects dialects = new Dialects(head.withoutLines(skipped), options, usual);
    if (options.separator() != null) {
      return dialects.with(options.separator());
    }
    if (isHinted) {
      return dialects.with(hint.group(1).charAt(0));
    }
    return options.guesses() ? dialects.best() : dialects.with(usual);
  }

  /** The fields, with each guessed type wide enough for what has been seen. */
  private static List<Field> widen(
      List<Field> fields,
      List<Field> stated,
      Guesses seen,
      Conventions conventions,
      QueryContext context) {
    List<Field> widened = new ArrayList<>(fields);
    for (int column = 0; column < fields.size(); column++) {
      Field field = fields.get(column);
      if (stated.get(column).type() == SimpleType.NULL && field.type() != SimpleType.VARCHAR) {
        Guess guess = seen.columns().get(column);
        DataType american = guess.type(Convention.AMERICAN);
        DataType european = guess.type(Convention.EUROPEAN);
        Convention convention =
            guess.doubt() == null || american.equals(european)
                ? guess.shown()
                : conventions.settle(column, context);
        DataType type =
            convention == null ? Guess.wider(american, european) : guess.type(convention);
        widened.set(column, new Field(field.name(), Guess.wider(field.type(), type)));
      }
    }
    return List.copyOf(widened);
  }
}

package dev.inlay.lake.text.jsonl;

import dev.inlay.engine.error.Limit;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.StructType;
import dev.inlay.lake.format.FormatOptions;
import dev.inlay.lake.text.Chunk;
import dev.inlay.lake.text.Chunks;
import dev.inlay.lake.text.Sample;
import dev.inlay.lake.text.Sniffer;
import dev.inlay.lake.text.Syntax;
import dev.inlay.lake.text.Text;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Guesses a JSONL file's columns from its first records. */
record JsonSniffer(JsonOptions options) implements Sniffer {
  @Override
  public Sniffer configure(FormatOptions given) {
    return new JsonSniffer(JsonOptions.of(given));
  }

  @Override
  public boolean readsOwnSample() {
    return options.sampleRecords() > 0;
  }

  @Override
  public Syntax sniff(Sample sample, QueryContext context) {
    Survey survey = new Survey(options);
    if (readsOwnSample() && !sample.isWhole()) {
      surveyFile(survey, sample, context);
    } else {
      while (!survey.see(wholeLines(sample, context)) && sample.grow()) {
        context.cancellation().check();
      }
    }
    Text text = sample.text();
    List<Field> fields = options.declare(survey.record.fields(text));
    StructType record = new StructType(fields);
    if (Guesses.leaves(record) > Limit.COLUMNS.most()) {
      throw Shape.tooManyKeys(text);
    }
    Set<KeyPath> sampled = new HashSet<>();
    KeyPath.RECORD.forEachLeaf(
        record,
        (path, type) -> {
          if (type != SimpleType.NULL) {
            sampled.add(path);
          }
        });
    Map<String, Long> firstValues = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    survey.record.addFirstValues(firstValues);
    int recordBytes = (int) Math.max(1, survey.bytes / Math.max(1, survey.records));
    return new JsonSyntax(
        options, fields, new FieldNames(fields), sampled, firstValues, sample.start(), recordBytes);
  }

  /** A sample that is counted in records may not fit in memory, so it is read in chunks. */
  private static void surveyFile(Survey survey, Sample sample, QueryContext context) {
    Text text = sample.text();
    try (Chunks chunks =
        new Chunks(text, text.open(context), 0, 0, JsonScanner::afterLastLine, context)) {
      for (Chunk chunk; !survey.isDone() && (chunk = chunks.next()) != null; chunk.release()) {
        survey.see(chunk);
      }
    }
  }

  private static Chunk wholeLines(Sample sample, QueryContext context) {
    int length = sample.length();
    if (sample.isWhole()) {
      sample.bytes()[length++] = '\n';
    }
    return new Chunk(
        sample.text(),
        sample.bytes(),
        JsonScanner.afterLastLine(sample.bytes(), length),
        0,
        context);
  }

  /** The records that have been seen. */
  private static final class Survey {
    final Shape record = new Shape(KeyPath.RECORD);
    long records;
    long bytes;
    private final JsonOptions options;

    Survey(JsonOptions options) {
      this.options = options;
    }

    boolean isDone() {
      return records > 0 && records == options.sampleRecords();
    }

    /** Returns whether the chunk had a record. */
    boolean see(Chunk chunk) {
      JsonScanner json = new JsonScanner(chunk);
      long before = records;
      for (int at = json.nextRecord(0); at < chunk.length(); at = json.nextRecord(at)) {
        chunk.context().cancellation().check();
        int end = json.endOfLine(json.value(at, 0));
        if (!options.listsAllColumns()) {
          record.see(json, at, options);
        }
        records++;
        bytes += end - at;
        at = end;
        if (isDone()) {
          break;
        }
      }
      return records > before;
    }
  }
}

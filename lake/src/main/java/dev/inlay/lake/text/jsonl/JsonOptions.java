package dev.inlay.lake.text.jsonl;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.TypeNames;
import dev.inlay.lake.format.FormatOptions;
import dev.inlay.lake.schema.FieldMatching;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What a user has said of JSONL files. The options have DuckDB's names.
 *
 * @param declared the columns whose types are given
 * @param declaredNames their names, which match in any case
 * @param listsAllColumns whether any other key is to be ignored
 * @param json where the type is JSON, which is text that keeps a string's quotes
 * @param sampleRecords how many records give the types, or 0 to count the sample in bytes
 */
record JsonOptions(
    List<Field> declared,
    Set<String> declaredNames,
    boolean listsAllColumns,
    Set<KeyPath> json,
    Moments moments,
    long sampleRecords) {
  static final JsonOptions DEFAULTS =
      new JsonOptions(List.of(), Set.of(), false, Set.of(), Moments.ISO, 0);

  static JsonOptions of(FormatOptions given) {
    String format = given.text("format");
    if (format != null && !format.matches("(?i)auto|newline_delimited|nd")) {
      throw FormatOptions.invalid(
          "format", "must be 'newline_delimited' or 'auto': each line has to hold one object");
    }
    Map<String, String> columns = typeTexts("columns", given.take("columns"));
    Map<String, String> types = typeTexts("types", given.take("types", "dtypes", "column_types"));
    if (!columns.isEmpty() && !types.isEmpty()) {
      throw FormatOptions.invalid("types", "cannot be given with columns");
    }
    if (Boolean.FALSE.equals(given.flag("auto_detect")) && columns.isEmpty()) {
      throw FormatOptions.invalid("auto_detect", "can be false only if columns is given");
    }
    List<Field> declared = new ArrayList<>();
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    Set<KeyPath> json = new HashSet<>();
    (columns.isEmpty() ? types : columns)
        .forEach(
            (name, text) -> {
              declared.add(new Field(name, TypeNames.parse(text)));
              names.add(name);
              json.addAll(jsonPaths(KeyPath.RECORD.member(name), text));
            });
    return new JsonOptions(
        List.copyOf(declared),
        names,
        !columns.isEmpty(),
        Set.copyOf(json),
        Moments.of(given),
        sampleRecords(given.number("sample_size")));
  }

  boolean declares(String column) {
    return declaredNames.contains(column);
  }

  boolean isJson(KeyPath path) {
    return json.contains(path);
  }

  /** The guessed columns with their declared types, then those that the sample lacks. */
  List<Field> declare(List<Field> guessed) {
    List<Field> fields = new ArrayList<>(guessed);
    int[] positions = FieldMatching.match(declared, guessed);
    for (int i = 0; i < positions.length; i++) {
      if (positions[i] < 0) {
        fields.add(declared.get(i));
      } else {
        fields.set(positions[i], declared.get(i));
      }
    }
    return List.copyOf(fields);
  }

  String fingerprint() {
    return json.stream().map(KeyPath::toString).sorted().toList() + " " + moments;
  }

  /** JSON is parsed as VARCHAR. It lies wherever writing another type in its place shows. */
  private static List<KeyPath> jsonPaths(KeyPath column, String text) {
    List<KeyPath> texts = new ArrayList<>();
    List<DataType> marked = new ArrayList<>();
    String marking = text.replaceAll("(?i)\\bJSONB?(?=\\s*(?:$|[\\[,)]))", "UUID");
    column.forEachLeaf(TypeNames.parse(marking), (path, type) -> marked.add(type));
    Iterator<DataType> others = marked.iterator();
    column.forEachLeaf(
        TypeNames.parse(text),
        (path, type) -> {
          if (!type.equals(others.next())) {
            texts.add(path);
          }
        });
    return texts;
  }

  private static Map<String, String> typeTexts(String option, @Nullable Object value) {
    Map<String, String> texts = new LinkedHashMap<>();
    if (value instanceof Map<?, ?> map
        && !map.isEmpty()
        && map.values().stream().allMatch(String.class::isInstance)) {
      map.forEach((name, type) -> texts.put(String.valueOf(name), String.valueOf(type)));
    } else if (value != null) {
      throw FormatOptions.invalid(option, "takes names and types, as in {'id': 'BIGINT'}");
    }
    return texts;
  }

  private static long sampleRecords(@Nullable Long size) {
    if (size != null && size < 1 && size != -1) {
      throw FormatOptions.invalid("sample_size", "must be positive, or -1 for all records");
    }
    return size == null ? 0 : size == -1 ? Long.MAX_VALUE : size;
  }
}

package dev.inlay.lake.text.csv;

import dev.inlay.engine.error.Suggestions;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.StructType;
import dev.inlay.engine.type.TypeNames;
import dev.inlay.lake.format.FormatOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The names and types that the user gives.
 *
 * @param names of the first columns
 * @param types of the first columns
 * @param complete whether there are no other columns
 * @param allText whether the other types are VARCHAR, and not guessed
 */
record StatedColumns(
    List<String> names,
    List<DataType> types,
    Map<String, DataType> typesByName,
    boolean complete,
    boolean allText) {

  static StatedColumns of(FormatOptions given, boolean guesses) {
    Object columns = given.take("columns");
    Object names = given.take("names", "column_names");
    Object types = given.take("types", "dtypes", "column_types");
    boolean allText = Boolean.TRUE.equals(given.flag("all_varchar")) || !guesses;
    if (columns != null && (types != null || (names != null && columns instanceof Map))) {
      throw FormatOptions.invalid("columns", "cannot be given with names or types");
    }
    String option = columns == null ? "types" : "columns";
    Object typed = columns == null ? types : columns;
    List<String> named = names == null ? List.of() : texts("names", names);
    if (!(typed instanceof Map<?, ?> map)) {
      List<DataType> listed = typed == null ? List.of() : types(option, typed);
      return new StatedColumns(named, listed, Map.of(), columns != null, allText);
    }
    List<String> keys = texts(option, List.copyOf(map.keySet()));
    List<DataType> values = types(option, new ArrayList<>(map.values()));
    if (columns != null) {
      return new StatedColumns(keys, values, Map.of(), true, allText);
    }
    Map<String, DataType> byName = new TreeMap<>();
    for (int i = 0; i < keys.size(); i++) {
      byName.put(keys.get(i), values.get(i));
    }
    return new StatedColumns(named, List.of(), byName, false, allText);
  }

  /** An option that takes a text or a list of them. */
  static List<String> texts(String option, Object given) {
    List<String> texts = new ArrayList<>();
    for (Object each : given instanceof List<?> list ? list : List.of(given)) {
      if (!(each instanceof String text)) {
        throw FormatOptions.invalid(option, "takes text, not " + each);
      }
      texts.add(text);
    }
    return List.copyOf(texts);
  }

  private static List<DataType> types(String option, Object given) {
    List<DataType> types = texts(option, given).stream().map(TypeNames::parse).toList();
    if (types.isEmpty() || types.stream().anyMatch(DataType::isNested)) {
      throw FormatOptions.invalid(option, "takes one or more types that are not nested");
    }
    return types;
  }

  /** How many columns a file has that shows so many. */
  int width(int shown) {
    return complete ? types.size() : Math.max(shown, Math.max(names.size(), types.size()));
  }

  /** A name for each column: none is empty, and no two are alike. */
  List<String> name(List<String> header, int width) {
    List<String> wanted = new ArrayList<>();
    for (int i = 0; i < width; i++) {
      String name = i < names.size() ? names.get(i) : i < header.size() ? header.get(i) : "";
      wanted.add(name.isEmpty() ? "column" + i : name);
    }
    Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    taken.addAll(wanted);
    Map<String, Integer> suffixes = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (int i = 0; i < width; i++) {
      String name = wanted.get(i);
      if (suffixes.putIfAbsent(name, 0) != null) {
        do {
          wanted.set(i, name + "_" + suffixes.merge(name, 1, Integer::sum));
        } while (!taken.add(wanted.get(i)));
      }
    }
    return wanted;
  }

  /** The columns, with the type NULL where it is left to be guessed. */
  List<Field> type(List<String> columns, String file) {
    List<Field> fields = new ArrayList<>();
    for (String name : columns) {
      DataType other = allText ? SimpleType.VARCHAR : SimpleType.NULL;
      fields.add(new Field(name, fields.size() < types.size() ? types.get(fields.size()) : other));
    }
    StructType all = new StructType(fields);
    typesByName.forEach(
        (name, type) -> {
          int column = all.indexOf(name);
          if (column >= 0) {
            fields.set(column, new Field(columns.get(column), type));
          } else if (!columns.isEmpty()) {
            throw FormatOptions.invalid(
                "types",
                "names the column %s, which %s lacks.%s"
                    .formatted(name, file, Suggestions.hint(name, columns)));
          }
        });
    return List.copyOf(fields);
  }
}

package dev.inlay.lake.text.jsonl;

import dev.inlay.engine.type.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Finds a struct's field by a key. An exact spelling wins, and then any case will do. */
final class FieldNames {
  private final Map<String, Integer> exact = new HashMap<>();
  private final Map<String, Integer> anyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  FieldNames(List<Field> fields) {
    for (int i = 0; i < fields.size(); i++) {
      exact.putIfAbsent(fields.get(i).name(), i);
      anyCase.putIfAbsent(fields.get(i).name(), i);
    }
  }

  /** The field's position, or -1. */
  int find(String key) {
    Integer position = exact.get(key);
    return position != null ? position : anyCase.getOrDefault(key, -1);
  }

  boolean hasExactly(String key) {
    return exact.containsKey(key);
  }
}

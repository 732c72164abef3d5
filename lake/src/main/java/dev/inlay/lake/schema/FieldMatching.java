package dev.inlay.lake.schema;

import dev.inlay.engine.type.Field;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;

/** Pairs the columns of a table, or the fields of a struct, with those of one file. */
public final class FieldMatching {
  private FieldMatching() {}

  /**
   * For each of the table's fields, its position in the file, or -1. Names match without case, but
   * exact spellings pair first, repeated names pair in order, and no position is given twice.
   */
  public static int[] match(List<Field> table, List<Field> file) {
    int[] positions = new int[table.size()];
    Arrays.fill(positions, -1);
    int alike = 0;
    while (alike < Math.min(table.size(), file.size())
        && table.get(alike).name().equals(file.get(alike).name())) {
      positions[alike] = alike;
      alike++;
    }
    if (alike < table.size() && alike < file.size()) {
      boolean[] taken = new boolean[file.size()];
      Arrays.fill(taken, 0, alike, true);
      pair(table, file, positions, taken, new HashMap<>());
      pair(table, file, positions, taken, new TreeMap<>(String.CASE_INSENSITIVE_ORDER));
    }
    return positions;
  }

  /** Pairs what is still single. The empty map decides which names are equal. */
  private static void pair(
      List<Field> table,
      List<Field> file,
      int[] positions,
      boolean[] taken,
      Map<String, Queue<Integer>> single) {
    for (int i = 0; i < file.size(); i++) {
      if (!taken[i]) {
        single.computeIfAbsent(file.get(i).name(), name -> new ArrayDeque<>(1)).add(i);
      }
    }
    for (int i = 0; i < table.size(); i++) {
      Queue<Integer> candidates = positions[i] < 0 ? single.get(table.get(i).name()) : null;
      if (candidates != null && !candidates.isEmpty()) {
        positions[i] = candidates.remove();
        taken[positions[i]] = true;
      }
    }
  }
}

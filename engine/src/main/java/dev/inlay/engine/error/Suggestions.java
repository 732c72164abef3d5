package dev.inlay.engine.error;

import java.util.Collection;
import java.util.Locale;
import java.util.stream.IntStream;

/** Finds the name that a misspelling probably meant. */
public final class Suggestions {
  /** Nobody types a longer one, and the search takes time with the square of the length. */
  private static final int LONGEST_NAME = 256;

  private Suggestions() {}

  /** A sentence to append, with its leading space, or nothing if no name is close. */
  public static String hint(String wrong, Collection<String> names) {
    String wanted = wrong.toLowerCase(Locale.ROOT);
    String hint = "";
    int least = Math.max(2, wanted.length() / 3) + 1;
    for (String name : names) {
      if (wanted.length() > LONGEST_NAME || Math.abs(wanted.length() - name.length()) > least) {
        continue;
      }
      int distance = distance(wanted, name.toLowerCase(Locale.ROOT));
      if (distance < least && distance < Math.max(wanted.length(), name.length())) {
        least = distance;
        hint = question(name);
      }
    }
    return hint.isEmpty() ? qualifiedHint(wanted, names) : hint;
  }

  /** For the start or the end of a dotted name, such as a table without its schema. */
  private static String qualifiedHint(String wanted, Collection<String> names) {
    for (String name : names) {
      String lower = name.toLowerCase(Locale.ROOT);
      if (lower.endsWith("." + wanted) || lower.startsWith(wanted + ".")) {
        return question(name);
      }
    }
    return "";
  }

  private static String question(String name) {
    return " Did you mean '" + name + "'?";
  }

  /** The fewest insertions, removals and replacements that turn one text into the other. */
  private static int distance(String from, String to) {
    int[] costs = IntStream.rangeClosed(0, to.length()).toArray();
    for (int i = 0; i < from.length(); i++) {
      int diagonal = costs[0]++;
      for (int j = 0; j < to.length(); j++) {
        int replaced = diagonal + (from.charAt(i) == to.charAt(j) ? 0 : 1);
        diagonal = costs[j + 1];
        costs[j + 1] = Math.min(replaced, Math.min(costs[j], diagonal) + 1);
      }
    }
    return costs[to.length()];
  }
}

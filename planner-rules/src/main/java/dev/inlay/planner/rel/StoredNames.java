package dev.inlay.planner.rel;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * Calcite needs names that are unique and not empty, and files promise neither. An internal name is
 * the stored one, followed where necessary by a mark and a number.
 */
public final class StoredNames {
  private static final char MARK = '\0';

  private static final String HIDDEN = "\0\0";

  private StoredNames() {}

  public static String internal(String stored) {
    return stored.isEmpty() ? String.valueOf(MARK) : stored;
  }

  /** Internal names for the columns of one row. */
  public static List<String> unique(List<String> stored) {
    Set<String> taken = new HashSet<>();
    List<String> names = new ArrayList<>(stored.size());
    for (String name : stored) {
      names.add(taken.add(name) ? internal(name) : numbered(name, names.size()));
    }
    return names;
  }

  /** An internal name that differs from any with another number, and from any that is typed. */
  public static String numbered(String stored, int number) {
    return stored + MARK + number;
  }

  /** The internal name of a column that a star leaves out. */
  static String hidden(String stored) {
    return stored + HIDDEN;
  }

  public static boolean isHidden(String internal) {
    return internal.endsWith(HIDDEN);
  }

  public static String stored(String internal) {
    int mark = internal.indexOf(MARK);
    return mark < 0 ? internal : internal.substring(0, mark);
  }

  /** A message that quotes internal names, made fit to read. */
  public static String withoutMarks(String message) {
    return message.replaceAll(MARK + "\\d*", "");
  }

  /** The items that a name means: those spelled exactly so, or else those that differ by case. */
  public static <T> List<T> matching(String name, List<T> items, Function<T, String> nameOf) {
    String wanted = stored(name);
    List<T> exact = new ArrayList<>();
    List<T> loose = new ArrayList<>();
    for (T item : items) {
      String candidate = stored(nameOf.apply(item));
      if (candidate.equalsIgnoreCase(wanted)) {
        (candidate.equals(wanted) ? exact : loose).add(item);
      }
    }
    return exact.isEmpty() ? loose : exact;
  }
}

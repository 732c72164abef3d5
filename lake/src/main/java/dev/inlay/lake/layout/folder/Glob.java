package dev.inlay.lake.layout.folder;

import dev.inlay.engine.error.Limit;
import dev.inlay.lake.format.FileFormats;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * A pattern for the names on a path. In a name, {@code *} is any text, {@code ?} any character and
 * {@code [a-c]} or {@code [!a-c]} one of a set. A whole name {@code **} is any number of folders.
 *
 * <p>A match in progress is the set of positions in the pattern that the next name may fill, so a
 * file is found once however many ways lead to it.
 */
final class Glob {
  private static final String ANY_DEPTH = "**";

  private final List<String> parts = new ArrayList<>();

  Glob(List<String> names) {
    String last = "";
    for (String name : names) {
      boolean repeats = name.equals(ANY_DEPTH) && last.equals(ANY_DEPTH);
      if (!name.isEmpty() && !name.equals(".") && !repeats) {
        parts.add(name);
        last = name;
      }
    }
    if (last.equals(ANY_DEPTH)) {
      parts.add("*");
    }
    long folders = parts.stream().filter(part -> !part.equals(ANY_DEPTH)).count() - 1;
    Limit.FOLDER_DEPTH.check(folders, "A pattern of " + folders + " folders");
  }

  static boolean hasWildcard(String name) {
    return name.contains("*") || name.contains("?") || name.contains("[");
  }

  BitSet start() {
    BitSet positions = new BitSet();
    reach(0, positions);
    return positions;
  }

  /** The positions inside a folder of this name. If there are none, nothing in it can match. */
  BitSet enter(BitSet positions, String name) {
    BitSet inner = new BitSet();
    for (int at = positions.nextSetBit(0); at >= 0; at = positions.nextSetBit(at + 1)) {
      if (at < parts.size() - 1 && matches(parts.get(at), name)) {
        reach(parts.get(at).equals(ANY_DEPTH) ? at : at + 1, inner);
      }
    }
    return inner;
  }

  /** Whether the path of these folders leads to all of some positions. */
  boolean reaches(List<String> names, BitSet positions) {
    BitSet reached = start();
    for (String name : names) {
      reached = enter(reached, name);
    }
    return positions.stream().allMatch(reached::get);
  }

  @Override
  public String toString() {
    return String.join("/", parts);
  }

  boolean accepts(BitSet positions, String fileName) {
    int last = parts.size() - 1;
    return positions.get(last) && matches(parts.get(last), fileName);
  }

  /** Whether the pattern spells out its files' extension, as {@code *.dat} does. */
  boolean namesExtension() {
    String last = parts.get(parts.size() - 1);
    int dot = last.lastIndexOf('.');
    return dot >= 0 && !hasWildcard(last.substring(dot));
  }

  private void reach(int position, BitSet positions) {
    positions.set(position);
    if (parts.get(position).equals(ANY_DEPTH)) {
      reach(position + 1, positions);
    }
  }

  /** Only the last star is ever tried again, so no pattern takes more than quadratic time. */
  private static boolean matches(String part, String name) {
    if (FileFormats.isHidden(name) && !FileFormats.isHidden(part)) {
      return false;
    }
    int at = 0;
    int inName = 0;
    int afterStar = -1;
    int starEnd = 0;
    while (inName < name.length()) {
      int character = name.codePointAt(inName);
      if (part.startsWith("*", at)) {
        afterStar = ++at;
        starEnd = inName;
      } else if (at < part.length() && admits(part, at, character)) {
        at = endOfElement(part, at);
        inName += Character.charCount(character);
      } else if (afterStar >= 0) {
        at = afterStar;
        starEnd = name.offsetByCodePoints(starEnd, 1);
        inName = starEnd;
      } else {
        return false;
      }
    }
    while (part.startsWith("*", at)) {
      at++;
    }
    return at == part.length();
  }

  private static boolean admits(String part, int at, int character) {
    int close = closingBracket(part, at);
    if (close < 0) {
      return part.charAt(at) == '?' || part.codePointAt(at) == character;
    }
    boolean negated = part.charAt(at + 1) == '!';
    int[] set = part.substring(at + (negated ? 2 : 1), close).codePoints().toArray();
    int next = 0;
    while (next < set.length) {
      int last = next + 2 < set.length && set[next + 1] == '-' ? next + 2 : next;
      if (set[next] <= character && character <= set[last]) {
        return !negated;
      }
      next = last + 1;
    }
    return negated;
  }

  private static int endOfElement(String part, int at) {
    int close = closingBracket(part, at);
    return close < 0 ? part.offsetByCodePoints(at, 1) : close + 1;
  }

  /** The end of the set that starts here, or -1. A set's first member may be a bracket. */
  private static int closingBracket(String part, int at) {
    return part.charAt(at) == '['
        ? part.indexOf(']', at + (part.startsWith("!", at + 1) ? 3 : 2))
        : -1;
  }
}

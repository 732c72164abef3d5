package dev.inlay.connector.iceberg.storage;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The name of a metadata file that may be a table's current one.
 *
 * @param commitsByName whether it is {@code v3.metadata.json}, which is committed by being there. A
 *     catalog writes {@code 00003-uuid.metadata.json} first, and commits in its own records
 */
public record MetadataName(String name, long number, boolean commitsByName) {
  private static final String ENDING = "(?:\\.gz)?\\.metadata\\.json(?:\\.gz)?";
  private static final Pattern NAME = Pattern.compile("(?:v(\\d{1,18})|(\\d{1,18})-.+?)" + ENDING);

  /** What a commit by name writes, before it renames the file. */
  private static final Pattern DRAFT =
      Pattern.compile("\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}" + ENDING);

  /** Null for any other file. */
  static @Nullable MetadataName parse(String name) {
    Matcher parts = name.contains(".metadata.json") ? NAME.matcher(name) : null;
    if (parts == null || !parts.matches() || DRAFT.matcher(name).matches()) {
      return null;
    }
    boolean byName = parts.group(1) != null;
    return new MetadataName(name, Long.parseLong(parts.group(byName ? 1 : 2)), byName);
  }

  /** A hint holds a number, or a file's name with or without its ending. */
  boolean isMeantBy(String hint) {
    return hint.matches("\\d{1,18}")
        ? number == Long.parseLong(hint)
        : name.equals(hint) || name.replaceFirst(ENDING + "$", "").equals(hint);
  }
}

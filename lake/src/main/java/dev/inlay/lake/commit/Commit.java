package dev.inlay.lake.commit;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.PercentEscapes;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The files that one write adds to a table and removes from it. Paths are relative to the table's
 * root.
 *
 * @param writer tells this write from any other that tried for the same number
 */
record Commit(long number, Instant time, String writer, List<Added> added, List<Removed> removed) {
  private static final String HEADER = "inlay commit ";
  private static final String VERSION = "1";
  private static final String END = "end";
  private static final int MAX_BYTES = 256 << 20;

  /** Far past any table that can be read. A reader keeps the path of each folder on the way. */
  private static final int MAX_DEPTH = 256;

  record Added(String path, long size) {}

  /** {@code checksum} recognises the file in a copy of the table, where its version differs. */
  record Removed(String path, long size, String version, long checksum) {}

  /** Where an added file waits. */
  String staged(Added file) {
    return LogNames.staged(number, writer, file.path());
  }

  /** Where the removed file with this index is kept. */
  String retired(int index) {
    return LogNames.retired(number, index);
  }

  byte[] toBytes() {
    List<String> lines =
        new ArrayList<>(List.of(HEADER + VERSION, "time " + time, "writer " + writer));
    for (Added file : added) {
      lines.add("add " + escape(file.path()) + " " + file.size());
    }
    for (Removed file : removed) {
      lines.add(
          "remove "
              + escape(file.path())
              + " "
              + file.size()
              + " "
              + escape(file.version())
              + " "
              + file.checksum());
    }
    lines.add(END + "\n");
    return String.join("\n", lines).getBytes(StandardCharsets.UTF_8);
  }

  /** The commit with this number, or null if there is none. */
  static @Nullable Commit read(Folder root, long number, QueryContext context) {
    String path = root.pathOf(LogNames.commit(number));
    String text = SmallFiles.read(root.storage(), path, MAX_BYTES, context);
    if (text == null) {
      return null;
    }
    List<String> lines = text.lines().toList();
    if (text.startsWith(HEADER) && lines.get(0).matches(HEADER + "(?!" + VERSION + "$)[1-9]\\d*")) {
      throw new InlayException(
          ErrorCode.UNSUPPORTED,
          path + " is from a later Inlay. This one reads version " + VERSION);
    }
    try {
      return parse(number, lines);
    } catch (IllegalArgumentException | IndexOutOfBoundsException | DateTimeException e) {
      // Not CORRUPT_FILE, which skip_corrupt_files would pass over.
      throw new InlayException(
          ErrorCode.IO, path + " is damaged, so the table's files are not known", e);
    }
  }

  private static Commit parse(long number, List<String> lines) {
    require(lines.get(0).equals(HEADER + VERSION) && lines.get(lines.size() - 1).equals(END));
    Instant time = Instant.parse(fields(lines.get(1), "time", 1)[1]);
    String writer = fields(lines.get(2), "writer", 1)[1];
    require(writer.matches("\\p{XDigit}+"));
    List<Added> added = new ArrayList<>();
    List<Removed> removed = new ArrayList<>();
    for (String line : lines.subList(3, lines.size() - 1)) {
      if (line.startsWith("add ")) {
        String[] fields = fields(line, "add", 2);
        added.add(new Added(path(fields[1]), size(fields[2])));
      } else {
        String[] fields = fields(line, "remove", 4);
        removed.add(
            new Removed(
                path(fields[1]),
                size(fields[2]),
                PercentEscapes.decode(fields[3]),
                size(fields[4])));
      }
    }
    return new Commit(number, time, writer, added, removed);
  }

  private static String[] fields(String line, String word, int count) {
    String[] fields = line.split(" ", -1);
    require(fields.length == count + 1 && fields[0].equals(word));
    return fields;
  }

  /**
   * Whoever can put a file in the table must not be able to have files outside it moved or read.
   */
  private static String path(String escaped) {
    String path = PercentEscapes.decode(escaped);
    List<String> names = List.of(path.split("/", -1));
    // An object's key may have a doubled slash, so only the last name cannot be empty.
    require(!names.get(names.size() - 1).isEmpty());
    require(names.size() <= MAX_DEPTH && !names.contains("."));
    require(path.indexOf(0) < 0 && !List.of(path.split("[/\\\\]", -1)).contains(".."));
    return path;
  }

  private static long size(String digits) {
    long size = Long.parseLong(digits);
    require(size >= 0);
    return size;
  }

  private static String escape(String text) {
    return PercentEscapes.encode(text, character -> character <= ' ');
  }

  private static void require(boolean sound) {
    if (!sound) {
      throw new IllegalArgumentException();
    }
  }
}

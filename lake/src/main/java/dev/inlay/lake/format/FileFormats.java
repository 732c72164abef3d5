package dev.inlay.lake.format;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.storage.Background;
import dev.inlay.lake.storage.Entry;
import dev.inlay.lake.storage.StoredFile;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells data files from everything else, and each one's format. */
public final class FileFormats {
  /** The parts that Spark, Dask, DuckDB, Snowflake, Hive, Redshift, Trino and others write. */
  private static final Pattern WRITER_NAME =
      Pattern.compile(
          "part[-_.](?:[mr]-)?\\d.*|data_\\d{1,3}(?:_\\d+_\\d+)?(?:\\.\\w+)?"
              + "|0\\d{4,}(?:[-_.].*)?|\\d{4}_part_\\d+|\\d{8}_\\d{6}_\\d{5}_.*"
              + "|.*\\p{XDigit}{8}(?:-?\\p{XDigit}{4}){3}-?\\p{XDigit}{12}.*");

  private static final int MIN_WORD_LENGTH = 3;
  private static final List<String> TEXT = List.of("csv", "tsv", "jsonl", "ndjson");

  private static final List<String> COMPRESSIONS = List.of("gz", "zst");

  /** What lies among data without being any, and would pass for text. */
  private static final Pattern NOTES =
      Pattern.compile("(?i)readme(\\..*)?|.*\\.(md|idx|crc)|frame\\.(complete|ignore)");

  private final List<FileFormat> readable;
  private final boolean chosen;
  private final Map<String, FileFormat> byExtension = new HashMap<>();

  /** Where one partition holds several formats, the first of these wins. */
  public FileFormats(List<FileFormat> readable) {
    this(readable, false);
  }

  private FileFormats(List<FileFormat> readable, boolean chosen) {
    this.chosen = chosen;
    this.readable = List.copyOf(readable);
    for (FileFormat format : readable) {
      for (String extension : format.extensions()) {
        byExtension.putIfAbsent(extension, format);
      }
    }
    for (FileFormat format : ConnectorFormat.ALL) {
      format.extensions().forEach(extension -> byExtension.putIfAbsent(extension, format));
    }
  }

  /** The formats of a table for which one was chosen. It fails for a wrong name or option. */
  public FileFormats choose(@Nullable FormatChoice choice) {
    if (choice == null) {
      return this;
    }
    String name = choice.name().toLowerCase(Locale.ROOT);
    FileFormat named = byExtension.get(name.equals("json") ? "jsonl" : name);
    if (named == null) {
      throw new InlayException(
          ErrorCode.INVALID_ARGUMENT,
          "Unknown format '%s'. The formats are %s"
              .formatted(choice.name(), String.join(", ", new TreeSet<>(byExtension.keySet()))));
    }
    FileFormats only = new FileFormats(List.of(FormatOptions.apply(choice.options(), named)), true);
    byExtension.forEach(
        (extension, format) -> {
          if (name.equals("csv") && extension.equals("tsv")) {
            only.byExtension.put(extension, FormatOptions.apply(choice.options(), format));
          } else if (name.equals("tsv") && extension.equals("csv")) {
            only.byExtension.put(extension, only.preferred());
          } else if (!format.equals(named)) {
            only.byExtension.put(extension, new UnwantedFormat(format.extensions(), name));
          }
        });
    return only;
  }

  /** Whether a file or folder is bookkeeping, such as {@code _SUCCESS} or {@code .part.crc}. */
  public static boolean isHidden(String name) {
    return name.startsWith("_") || name.startsWith(".");
  }

  /** The format of a data file, or null. Only a file with no extension is opened. */
  public @Nullable FileFormat of(StoredFile file, QueryContext context) {
    if (file.size() == 0) {
      return null;
    }
    String name = file.name();
    if (takesAnyName() && byName(name) == null) {
      return NOTES.matcher(name).matches() ? null : preferred();
    }
    if (name.indexOf('.') >= 0) {
      return byName(name);
    }
    return file.storage().isRemote() ? sniffOnce(file, context).orElse(null) : sniff(file, context);
  }

  /** The format of a file that was asked for by its name or extension, and so is data. */
  public FileFormat ofNamed(StoredFile file, QueryContext context) {
    FileFormat format = of(file, context);
    if (format == null && !chosen) {
      format = byName(file.name().replaceFirst("(?i)\\.json(?=(\\.gz|\\.zst)?$)", ".jsonl"));
    }
    if (format instanceof UnwantedFormat) {
      // A binary file would pass for text of some encoding, and give nonsense without an error.
      return takesAnyName() && !isText(format) ? format : preferred();
    }
    return format == null ? preferred() : format;
  }

  /** Text has no magic bytes, so only the user can say that a file of some other name is that. */
  private boolean takesAnyName() {
    return chosen && isText(preferred());
  }

  private static boolean isText(FileFormat format) {
    return TEXT.contains(format.extensions().get(0));
  }

  /** Opens together the remote files among these that {@link #of} would open one at a time. */
  public void prepare(List<Entry> entries, QueryContext context) {
    if (!entries.isEmpty() && entries.get(0).storage().isRemote()) {
      Background.forEach(
          entries.stream()
              .filter(entry -> entry instanceof StoredFile && !entry.name().contains("."))
              .toList(),
          entry -> {
            try {
              of((StoredFile) entry, context);
            } catch (InlayException e) {
              context
                  .cancellation()
                  .check(); // Other failures are for the caller that needs the file.
            }
          });
    }
  }

  /** The name without the extension that marks it as data, if it has one. */
  public String stem(String name) {
    if (byName(name) == null) {
      return name;
    }
    String plain = withoutCompression(name);
    return plain.substring(0, plain.lastIndexOf('.'));
  }

  /** The format that a name's extension stands for, or null. */
  public @Nullable FileFormat byName(String name) {
    return byExtension.get(extension(withoutCompression(name)));
  }

  /** Whether a file has one of the names that programs give to the parts of a table. */
  public boolean isNamedByWriter(String name) {
    return WRITER_NAME.matcher(stem(name)).matches();
  }

  /** Whether a file is named as a table would be, and not as one of its parts. */
  public boolean isNamedByWord(String name) {
    String stem = stem(name);
    return stem.codePointCount(0, stem.length()) >= MIN_WORD_LENGTH
        && stem.codePoints().noneMatch(Character::isDigit);
  }

  /** Orders names that share a stem: no data extension, then the preferred format, then others. */
  public int rank(String name) {
    FileFormat format = byName(name);
    if (format == null) {
      return 0;
    }
    return format.equals(preferred()) ? 1 : 2;
  }

  public FileFormat preferred() {
    return readable.get(0);
  }

  /** Whether files of a format keep those of the others in their folder out of the table. */
  public boolean wins(FileFormat format) {
    return chosen ? !(format instanceof UnwantedFormat) : format.equals(preferred());
  }

  /** False for a format that is known by its extension, but has no reader here or is not wanted. */
  public static boolean isReadable(FileFormat format) {
    return format instanceof ConnectorFormat connected
        ? connected.isInstalled()
        : !(format instanceof UnwantedFormat);
  }

  private Optional<FileFormat> sniffOnce(StoredFile file, QueryContext context) {
    Map<StoredFile, Optional<FileFormat>> known =
        context
            .memo()
            .about(this, Sniffed.class, () -> new Sniffed(new ConcurrentHashMap<>()))
            .formats();
    Optional<FileFormat> format = known.get(file);
    if (format == null) {
      format = Optional.ofNullable(sniff(file, context));
      known.put(file, format);
    }
    return format;
  }

  private @Nullable FileFormat sniff(StoredFile file, QueryContext context) {
    for (FileFormat format : readable) {
      if (format.recognises(file, context)) {
        return format;
      }
    }
    return null;
  }

  private static String withoutCompression(String name) {
    if (!COMPRESSIONS.contains(extension(name))) {
      return name;
    }
    String plain = name.substring(0, name.lastIndexOf('.'));
    return TEXT.contains(extension(plain)) ? plain : name;
  }

  private static String extension(String name) {
    int dot = name.lastIndexOf('.');
    return dot < 0 ? "" : name.substring(dot + 1).toLowerCase(Locale.ROOT);
  }

  private record Sniffed(Map<StoredFile, Optional<FileFormat>> formats) {}
}

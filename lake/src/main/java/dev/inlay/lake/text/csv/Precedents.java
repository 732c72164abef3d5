package dev.inlay.lake.text.csv;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.Field;
import dev.inlay.lake.format.FileContents;
import dev.inlay.lake.format.FileFormat;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.text.TextContents;
import dev.inlay.lake.text.TextFormat;
import dev.inlay.lake.text.value.Convention;
import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the sampled CSV files of one table show of 03/04/2020 and 1,234. A file that does not settle
 * these itself follows the others, as the first twelve of a month's daily files must. They travel
 * with a file that another process reads.
 */
public final class Precedents implements Serializable {
  private static final long serialVersionUID = 1L;
  private final Set<Evidence> evidence = new HashSet<>();

  /** For each column of dates, a file that is read with the day first, and one with the month. */
  private final Map<String, String> dayFirst =
      new ConcurrentSkipListMap<>(String.CASE_INSENSITIVE_ORDER);

  private final Map<String, String> monthFirst =
      new ConcurrentSkipListMap<>(String.CASE_INSENSITIVE_ORDER);

  private Precedents() {}

  /** Null if none of the files is CSV. */
  public static @Nullable Precedents of(List<FileContents> sampled) {
    Precedents table = null;
    for (FileContents file : sampled) {
      if (file instanceof TextContents text && text.syntax() instanceof CsvSyntax csv) {
        table = table == null ? new Precedents() : table;
        table.add(csv.findings().inSample(), text.text().file().path());
      }
    }
    return table;
  }

  /** A format that reads as the given one does, but follows these. */
  public FileFormat appliedTo(FileFormat format) {
    return format instanceof TextFormat text && text.sniffer() instanceof CsvSniffer
        ? new Following(text, this)
        : format;
  }

  /** Those that a format follows, or null. */
  public static @Nullable Precedents followedBy(FileFormat format) {
    return format instanceof Following following ? following.table() : null;
  }

  private void add(List<Evidence> found, String file) {
    evidence.addAll(found);
    found.stream()
        .filter(Evidence::ofDates)
        .forEach(each -> readers(each.convention()).putIfAbsent(each.column(), file));
  }

  /** Null unless all that bears on the column agrees. */
  @Nullable Convention of(Field column, int separator) {
    return Conventions.only(
        evidence.stream()
            .filter(each -> each.bearsOn(column, separator))
            .map(Evidence::convention)
            .collect(Collectors.toSet()));
  }

  /** Notes the order in which a file's dates are read, and warns if another file's differs. */
  void note(String column, Convention order, String file, QueryContext context) {
    readers(order).putIfAbsent(column, file);
    String days = dayFirst.get(column);
    String months = monthFirst.get(column);
    if (days != null && months != null) {
      context
          .warnings()
          .add(
              "Column %s has the day first in %s, but the month first in %s. Each file is read in its own order. Set the option dateformat to allow only one"
                  .formatted(column, days, months));
    }
  }

  private Map<String, String> readers(Convention order) {
    return order == Convention.EUROPEAN ? dayFirst : monthFirst;
  }

  private record Following(TextFormat format, Precedents table) implements FileFormat {
    @Override
    public List<String> extensions() {
      return format.extensions();
    }

    @Override
    public boolean recognises(StoredFile file, QueryContext context) {
      return format.recognises(file, context);
    }

    @Override
    public FileContents describe(StoredFile file, QueryContext context) {
      return follow(format.describe(file, context));
    }

    @Override
    public @Nullable FileContents remembered(StoredFile file) {
      TextContents known = format.remembered(file);
      return known == null ? null : follow(known);
    }

    private TextContents follow(TextContents file) {
      CsvSyntax syntax = ((CsvSyntax) file.syntax()).following(table);
      return new TextContents(file.text(), syntax, file.estimatedRows(), file.sortedBy());
    }
  }
}

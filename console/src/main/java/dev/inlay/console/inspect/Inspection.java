package dev.inlay.console.inspect;

import dev.inlay.console.output.Format;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** All that is found out about a file or a table. */
public final class Inspection {
  final Target target;
  final TableFigures table;
  final @Nullable ColumnFigures drawn;
  final @Nullable ChunkPages pages;
  final Sample sample;
  final Advice advice;
  private final Queries queries;
  private final Request request;

  /** Why the first rows could not be read. The footers may still tell the cause. */
  private @Nullable SQLException unreadable;

  /**
   * What to show beyond the figures.
   *
   * @param ranges the column whose ranges are drawn, or null for the best ordered or the one to
   *     sort by
   * @param pages the column whose pages in a row group of the first file are listed
   */
  public record Request(int rows, @Nullable String ranges, @Nullable String pages, long rowGroup) {}

  public Inspection(Connection connection, Target target, Request request) throws SQLException {
    this.target = target;
    this.request = request;
    this.queries = new Queries(connection, target.path());
    this.table = TableFigures.read(queries);
    if (table.files == 0 && !warnings().isEmpty()) {
      throw new SQLException(warnings().get(0));
    }
    if (table.files == 0) {
      throw new SQLException(
          target.whole()
              + " is not a table with Parquet files. For all the files below a folder, end the path with /**");
    }

    this.pages =
        request.pages() == null
            ? null
            : ChunkPages.read(
                queries, table.firstFile, request.rowGroup(), column(table, request.pages()).name);
    Sample found = Sample.NONE;
    try {
      found = Sample.read(queries, source(), request.rows());
    } catch (SQLException e) {
      unreadable = e;
    }
    this.sample = found;
    Rewrite rewrite = new Rewrite(target, table, sample, queries::identifier);
    this.advice = Advisor.advise(table, sample, rewrite);
    String named = request.ranges() == null ? rewrite.order() : request.ranges();
    this.drawn = named == null ? bestOrdered(table) : column(table, named);
  }

  public String text(Look look) {
    return new TextReport(this, look).write();
  }

  public String json() throws SQLException {
    return JsonReport.write(this, firstRowsAsJson());
  }

  public List<String> warnings() {
    return queries.warnings();
  }

  /** A failure that left the rest of the report whole. */
  public @Nullable SQLException failure() {
    return unreadable;
  }

  boolean isTidy() {
    return advice.findings().isEmpty() && unreadable == null;
  }

  /** A table's name may leave out its file's extension, which a path may not. */
  private String source() {
    boolean byName =
        !Target.isRemote(target.path())
            && !target.isPattern()
            && !Files.exists(Path.of(target.whole()));
    return byName && table.files == 1 ? table.firstFile : target.path();
  }

  private String firstRowsAsJson() throws SQLException {
    if (unreadable != null) {
      return "null";
    }
    StringWriter out = new StringWriter();
    queries.whole(
        "FROM " + Queries.literal(source()) + " LIMIT " + request.rows(),
        rows -> {
          try {
            Format.JSON.printer(out, () -> false, () -> 0).print(rows);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
    return out.toString().strip();
  }

  private static @Nullable ColumnFigures bestOrdered(TableFigures table) {
    return table.columns().stream()
        .filter(column -> column.overlapShare() != null)
        .min(
            Comparator.comparingLong((ColumnFigures column) -> -column.sortedFirst)
                .thenComparing(column -> Objects.requireNonNull(column.overlapShare())))
        .orElse(null);
  }

  /** An exact spelling wins. */
  private static ColumnFigures column(TableFigures table, String name) throws SQLException {
    return table.columns().stream()
        .filter(column -> column.name.equalsIgnoreCase(name))
        .min(Comparator.comparing(column -> !column.name.equals(name)))
        .orElseThrow(
            () ->
                new SQLException(
                    table.columns().stream()
                        .limit(10)
                        .map(column -> column.name)
                        .collect(
                            Collectors.joining(
                                ", ",
                                "The files have no column '" + name + "'. Their first are: ",
                                ""))));
  }
}

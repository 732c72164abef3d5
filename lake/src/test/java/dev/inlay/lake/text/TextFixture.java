package dev.inlay.lake.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.source.ScanColumn;
import dev.inlay.engine.source.ScanRequest;
import dev.inlay.engine.source.Source;
import dev.inlay.engine.source.TableEstimate;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.ValueText;
import dev.inlay.lake.format.FileContents;
import dev.inlay.lake.format.FileFormat;
import dev.inlay.lake.format.FormatOptions;
import dev.inlay.lake.layout.FileLayout;
import dev.inlay.lake.layout.Layout;
import dev.inlay.lake.scan.TableSource;
import dev.inlay.lake.schema.SchemaMerger;
import dev.inlay.lake.storage.StorageOptions;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.storage.address.Address;
import dev.inlay.lake.testkit.Scans;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;

/** A folder for each test, whose files are read as a table. */
public abstract class TextFixture {
  /** So many lines lie beyond the smallest sample. */
  protected static final int MANY = 6000;

  protected static final Map<String, Object> SMALL_SAMPLE = Map.of("sample_bytes", 1);

  @TempDir protected Path folder;
  protected final QueryContext context = QueryContext.unlimited(1);
  private final TextFormat plain;
  private int files;

  protected TextFixture(TextFormat format) {
    this.plain = format;
  }

  protected Source table(String text) {
    return table(text, Map.of());
  }

  protected Source table(String text, Map<String, ?> options) {
    return table(text.getBytes(UTF_8), options);
  }

  /** The table of one file, put together as the catalog does it. */
  protected Source table(byte[] bytes, Map<String, ?> options) {
    Path path = write(files++ + "/t." + plain.extensions().get(0), bytes);
    FileFormat format = FormatOptions.apply(options, plain);
    StoredFile file = file(path);
    FileContents contents = format.sample(file, 4 << 20, context);
    SchemaMerger merger = new SchemaMerger();
    merger.add(file.path(), contents.fields(), contents.typing());
    Layout layout = new FileLayout(file.storage(), file.path(), format);
    return new TableSource("t", merger.merge(), layout, () -> TableEstimate.UNKNOWN, false);
  }

  protected StoredFile file(Path path) {
    return (StoredFile) Address.of(path.toString(), StorageOptions.NONE).require(context);
  }

  protected Path write(String name, byte[] bytes) {
    try {
      Files.createDirectories(folder.resolve(name).getParent());
      return Files.write(folder.resolve(name), bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  protected static String types(Source source) {
    return source.columns().stream().map(Field::toString).collect(Collectors.joining(", "));
  }

  /** Each row's values as text, joined by bars. */
  protected List<String> rows(Source source) {
    return rows(source, Scans.columns(source));
  }

  protected List<String> rows(Source source, List<ScanColumn> columns) {
    return Scans.rows(source, ScanRequest.of(columns), context).stream()
        .map(
            row ->
                IntStream.range(0, row.size())
                    .mapToObj(i -> text(row.get(i), columns.get(i).type()))
                    .collect(Collectors.joining("|")))
        .toList();
  }

  private static String text(Object value, DataType type) {
    return value == null ? "NULL" : ValueText.format(value, type, ZoneOffset.UTC);
  }
}

package dev.inlay.lake.text;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.cache.FileCache;
import dev.inlay.lake.format.FileFormat;
import dev.inlay.lake.format.FormatOptions;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.StoredFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A format whose files are text. What the head of a file shows is kept between queries.
 *
 * @param sampleBytes how much of each file gives its types, or 0 to leave that to the table
 * @param sortedBy see {@link TextContents#sortedBy}
 */
public record TextFormat(
    List<String> extensions, Sniffer sniffer, int sampleBytes, @Nullable String sortedBy)
    implements FileFormat {
  private static final int MAX_SAMPLE_BYTES = 1 << 30;

  public TextFormat(List<String> extensions, Sniffer sniffer, int sampleBytes) {
    this(extensions, sniffer, sampleBytes, null);
  }

  /** What some sniffer made of a sample of some length. */
  private record Sniffed(Sniffer sniffer, int bytes, TextContents contents)
      implements FileCache.Part {
    @Override
    public long retainedBytes() {
      return contents.syntax().retainedBytes();
    }
  }

  @Override
  public FileFormat configure(FormatOptions options) {
    Long bytes = options.number("sample_bytes");
    if (bytes != null && (bytes < 1 || bytes > MAX_SAMPLE_BYTES)) {
      throw FormatOptions.invalid("sample_bytes", "must be from 1 to " + MAX_SAMPLE_BYTES);
    }
    return new TextFormat(
        extensions,
        sniffer.configure(options),
        bytes == null ? sampleBytes : bytes.intValue(),
        options.text("sorted_by"));
  }

  @Override
  public TextContents describe(StoredFile file, QueryContext context) {
    return sniff(file, Sample.HEAD_BYTES, context);
  }

  @Override
  public TextContents sample(StoredFile file, int bytes, QueryContext context) {
    return sniff(file, Math.max(Sample.HEAD_BYTES, sampleBytes > 0 ? sampleBytes : bytes), context);
  }

  @Override
  public @Nullable TextContents remembered(StoredFile file) {
    return remembered(file, Sample.HEAD_BYTES);
  }

  private @Nullable TextContents remembered(StoredFile file, int bytes) {
    Sniffed known = FileCache.find(file, Sniffed.class, key(bytes));
    return known != null && known.bytes() == bytes && known.sniffer().equals(sniffer)
        ? declared(known.contents())
        : null;
  }

  /** Tables that declare different orders share what was sniffed. */
  private TextContents declared(TextContents sniffed) {
    return new TextContents(sniffed.text(), sniffed.syntax(), sniffed.estimatedRows(), sortedBy);
  }

  /** The head is sniffed from the same read, since a scan will ask for it next. */
  private TextContents sniff(StoredFile file, int bytes, QueryContext context) {
    TextContents known = remembered(file, bytes);
    if (known != null) {
      return known;
    }
    try (RangeReader reader = file.open(context);
        Sample sample = new Sample(file, reader, sniffer.encoding(), bytes, context)) {
      TextContents head = sniff(sample, Sample.HEAD_BYTES, context);
      return sample.isWhole() || bytes <= sample.length() || sniffer.readsOwnSample()
          ? keep(head, bytes)
          : sniff(sample, bytes, context);
    }
  }

  private TextContents sniff(Sample sample, int bytes, QueryContext context) {
    sample.show(bytes);
    Syntax syntax = sniffer.sniff(sample, context);
    long rows = Math.max(0, sample.estimatedTextBytes() - syntax.start()) / syntax.recordBytes();
    return keep(new TextContents(sample.text(), syntax, rows, sortedBy), bytes);
  }

  private TextContents keep(TextContents contents, int bytes) {
    FileCache.put(contents.text().file(), key(bytes), new Sniffed(sniffer, bytes, contents));
    return contents;
  }

  private long key(int bytes) {
    return (long) sniffer.hashCode() << Integer.SIZE | bytes;
  }
}

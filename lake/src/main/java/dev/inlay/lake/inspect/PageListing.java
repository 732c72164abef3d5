package dev.inlay.lake.inspect;

import static dev.inlay.lake.inspect.Fact.flag;
import static dev.inlay.lake.inspect.Fact.number;
import static dev.inlay.lake.inspect.Fact.text;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.runtime.Warnings;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.parquet.metadata.PageIndex;
import dev.inlay.lake.parquet.metadata.Place;
import dev.inlay.lake.parquet.page.PageStream;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.StoredFile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.parquet.format.PageHeader;
import org.jspecify.annotations.Nullable;

/** {@code parquet_pages}: a row for each page. Headers are read, and no page is decompressed. */
record PageListing(BoundText bounds) implements Listing<Page> {
  /** The columns that a footer settles, and so those by which chunks can be passed over. */
  private static final List<Fact<InspectedChunk>> KEYS =
      List.of(
          InspectedChunk.FILE,
          InspectedChunk.GROUP_ID,
          InspectedChunk.COLUMN_ID,
          InspectedChunk.PATH_IN_SCHEMA,
          InspectedChunk.COLUMN_PATH);

  @Override
  public List<Fact<Page>> facts() {
    List<Fact<Page>> facts = new ArrayList<>();
    KEYS.forEach(key -> facts.add(key.through(Page::chunk)));
    facts.addAll(
        List.of(
            number("page_id", Page::id),
            text("page_type", page -> page.header().getType()),
            text("encoding", page -> page.contents().encoding()),
            number("page_offset", Page::offset),
            number("header_size", Page::headerBytes),
            number("compressed_size", page -> page.header().getCompressed_page_size()),
            number("uncompressed_size", page -> page.header().getUncompressed_page_size()),
            number("num_values", page -> page.contents().values()),
            number("num_rows", Page::rows),
            number("null_count", Page::nulls),
            flag("has_checksum", page -> page.header().isSetCrc()),
            text(
                "lower_bound",
                page ->
                    bounds.of(
                        BoundText.rangeOf(page.possible()).low(), page.chunk().leaf().type())),
            text(
                "upper_bound",
                page ->
                    bounds.of(
                        BoundText.rangeOf(page.possible()).high(), page.chunk().leaf().type()))));
    return facts;
  }

  @Override
  public Stream<List<Page>> rows(InspectedFile file, FactFilter filter, QueryContext context) {
    List<InspectedChunk> wanted =
        file.rowGroups().stream()
            .flatMap(List::stream)
            .filter(chunk -> filter.mayKeep(KEYS.stream().map(key -> key.valueIn(chunk)).toList()))
            .toList();
    if (wanted.isEmpty()) {
      return Stream.empty();
    }
    RangeReader reader = file.file().open(context);
    RangeReader headers =
        file.file().storage().isRemote() ? new BlockReader(file.file(), reader, wanted) : reader;
    return wanted.stream()
        .map(
            chunk ->
                pages(chunk, headers, new LazyIndex(chunk, reader, context.warnings()), context))
        .onClose(reader::close);
  }

  private static List<Page> pages(
      InspectedChunk chunk, RangeReader reader, Supplier<PageIndex> index, QueryContext context) {
    StoredFile file = chunk.file().file();
    List<Page> pages = new ArrayList<>();
    long end = chunk.checked().start() + chunk.checked().storedBytes();
    try (PageStream stream = new PageStream(file, reader, chunk.checked())) {
      int dataPages = 0;
      for (long values = 0; values < chunk.checked().values(); ) {
        context.cancellation().check();
        long offset = stream.position();
        Malformed.require(offset < end, "the pages end before the values do");
        PageHeader header = stream.next();

        Page.Contents contents = Page.Contents.of(header);
        Malformed.require(contents.values() >= 0, "a page has a negative number of values");
        int dataId = contents.isData() ? dataPages++ : -1;
        pages.add(
            new Page(chunk, pages.size(), dataId, offset, stream.headerBytes(), header, index));
        if (contents.isData()) {
          values += contents.values();
        } else {
          // Early parquet-mr left the dictionary's header out of the chunk's size.
          end += stream.headerBytes();
        }
      }
      return pages;
    } catch (Malformed e) {
      throw new InlayException(
          ErrorCode.CORRUPT_FILE,
          "%s is damaged in row group %s, column %s: %s"
              .formatted(file.path(), chunk.groupId(), chunk.leaf().name(), e.getMessage()),
          e);
    }
  }

  /** Costs nothing unless the query asks for what only the index has. */
  private static final class LazyIndex implements Supplier<PageIndex> {
    private final InspectedChunk chunk;
    private final RangeReader reader;
    private final Warnings warnings;
    private @Nullable PageIndex index;

    LazyIndex(InspectedChunk chunk, RangeReader reader, Warnings warnings) {
      this.warnings = warnings;
      this.chunk = chunk;
      this.reader = reader;
    }

    @Override
    public PageIndex get() {
      if (index == null) {
        index = PageIndex.of(chunk.file().file(), reader, chunk.checked());
        if (index.isDamaged()) {
          warnings.add(
              Place.of(chunk.file().file(), chunk.groupId(), chunk.leaf().name())
                  .ignored("page index"));
        }
      }
      return index;
    }
  }
}

package dev.inlay.lake.parquet.column;

import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.parquet.decode.HybridDecoder;
import dev.inlay.lake.parquet.page.GradualBody;
import dev.inlay.lake.parquet.schema.Levels;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a decompressed data page of either version. A leaf that needs no levels of a kind
 * gets a decoder of zeros for them.
 */
record DataPage(
    HybridDecoder repetitions, HybridDecoder definitions, Encoding encoding, ByteCursor values) {
  static boolean isData(PageHeader header) {
    return header.getType() == PageType.DATA_PAGE || header.getType() == PageType.DATA_PAGE_V2;
  }

  /** How many entries a data page has, NULLs included. */
  static int entries(PageHeader header) {
    boolean first = header.getType() == PageType.DATA_PAGE;
    Malformed.require(
        first ? header.isSetData_page_header() : header.isSetData_page_header_v2(),
        "a data page has no description");
    int entries =
        first
            ? header.getData_page_header().getNum_values()
            : header.getData_page_header_v2().getNum_values();
    Malformed.require(entries >= 0, "a page has a negative number of values");
    return entries;
  }

  static @Nullable Statistics statistics(PageHeader header) {
    return header.getType() == PageType.DATA_PAGE
        ? header.getData_page_header().getStatistics()
        : header.getData_page_header_v2().getStatistics();
  }

  static boolean isPlain(PageHeader header) {
    return Encoding.PLAIN
        == (header.getType() == PageType.DATA_PAGE
            ? header.getData_page_header().getEncoding()
            : header.getData_page_header_v2().getEncoding());
  }

  /** With {@code gradual}, this decompresses the levels and leaves the values to their decoder. */
  static DataPage of(
      PageHeader header, ByteCursor body, Levels levels, @Nullable GradualBody gradual) {
    if (header.getType() == PageType.DATA_PAGE_V2) {
      DataPageHeaderV2 page = header.getData_page_header_v2();
      ByteCursor repetitions = body.split(page.getRepetition_levels_byte_length());
      ByteCursor definitions = body.split(page.getDefinition_levels_byte_length());
      return new DataPage(
          new HybridDecoder(repetitions, width(levels.repetition())),
          new HybridDecoder(definitions, width(levels.defined())),
          page.getEncoding(),
          body);
    }
    DataPageHeader page = header.getData_page_header();
    HybridDecoder repetitions =
        levels(
            body,
            page.getRepetition_level_encoding(),
            levels.repetition(),
            page.getNum_values(),
            gradual);
    HybridDecoder definitions =
        levels(
            body,
            page.getDefinition_level_encoding(),
            levels.defined(),
            page.getNum_values(),
            gradual);
    return new DataPage(repetitions, definitions, page.getEncoding(), body);
  }

  private static HybridDecoder levels(
      ByteCursor body, Encoding encoding, int maxLevel, int count, @Nullable GradualBody gradual) {
    if (maxLevel == 0) {
      return new HybridDecoder(body, 0);
    }
    if (gradual != null) {
      long start = (long) body.position() + Integer.BYTES;
      gradual.uncover(start);
      gradual.uncover(
          start
              + (encoding == Encoding.BIT_PACKED
                  ? (long) count * width(maxLevel) / Byte.SIZE
                  : ByteCursor.intAt(body.data(), body.position())));
    }
    if (encoding == Encoding.BIT_PACKED) {
      return HybridDecoder.legacyPacked(body, width(maxLevel), count);
    }
    return new HybridDecoder(body.split(body.readInt()), width(maxLevel));
  }

  private static int width(int maxLevel) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(maxLevel);
  }
}

package dev.inlay.lake.parquet.column;

import dev.inlay.engine.type.Representation;
import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.DoubleVector;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.engine.vector.WideVector;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.cache.FileCache;
import dev.inlay.lake.parquet.decode.Decoders;
import dev.inlay.lake.parquet.page.PageStream;
import dev.inlay.lake.parquet.schema.Node;
import java.util.Arrays;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;

/**
 * The finished values of a chunk's dictionary page.
 *
 * @param withNull the same values and then NULL, for the rows that have no id
 */
record Dictionary(Vector values, Vector withNull) implements FileCache.Values {
  private static final int BYTES_PER_VALUE = 9;

  /** Checks the first page of a chunk, and returns the memory that it will take as a dictionary. */
  static long weigh(PageHeader header, Node.Leaf leaf) {
    Malformed.require(
        header.getType() == PageType.DICTIONARY_PAGE && header.isSetDictionary_page_header(),
        "the dictionary page is missing");
    int size = header.getUncompressed_page_size();
    int count = header.getDictionary_page_header().getNum_values();
    Malformed.require(
        count >= 0 && count <= 8L * size + 1, "a dictionary has more values than bytes");
    Malformed.require((long) count * leaf.width() <= size, "a page ends before its values do");
    long decoded = (long) BYTES_PER_VALUE * count;
    return leaf.type().representation() == Representation.BYTES
        ? size + decoded
        : Math.max(size, decoded);
  }

  /** Reads a page that has been weighed. Text stays in the buffer. */
  static Dictionary read(PageStream pages, PageHeader header, byte[] buffer, Node.Leaf leaf) {
    int count = header.getDictionary_page_header().getNum_values();
    ByteCursor body = pages.body(header, buffer);
    Vector stored = Decoders.plain(leaf.physical(), leaf.width(), body).read(count);
    Vector values = leaf.meaning().interpret(Vectors.withinLimit(stored));
    boolean[] nulls = new boolean[count + 1];
    nulls[count] = true;
    // The two forms share every array that they can.
    if (values instanceof BytesVector text) {
      int[] starts = Arrays.copyOf(text.starts(), count + 1);
      int[] ends = Arrays.copyOf(text.ends(), count + 1);
      return new Dictionary(
          new BytesVector(text.data(), starts, ends, null, count),
          new BytesVector(text.data(), starts, ends, nulls, count + 1));
    }
    Vector withNull = Vectors.blank(Vectors.spread(values, nulls), nulls);
    if (withNull instanceof LongVector longs) {
      values = new LongVector(longs.values(), null, count);
    } else if (withNull instanceof DoubleVector doubles) {
      values = new DoubleVector(doubles.values(), null, count);
    }
    return new Dictionary(values, withNull);
  }

  @Override
  public long retainedBytes() {
    return withNull.retainedBytes() + (values instanceof WideVector ? values.retainedBytes() : 0);
  }
}

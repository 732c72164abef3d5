package dev.inlay.lake.parquet.column;

import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.cache.BufferPool;
import dev.inlay.lake.cache.FileCache;
import dev.inlay.lake.parquet.decode.ByteCursor;
import dev.inlay.lake.parquet.decode.Decoders;
import dev.inlay.lake.parquet.decode.Malformed;
import dev.inlay.lake.parquet.page.PageStream;
import dev.inlay.lake.parquet.schema.Node;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;

/**
 * The finished values of a chunk's dictionary page.
 *
 * @param withNull the same values and then NULL, for the rows that have no id
 */
record Dictionary(Vector values, Vector withNull) implements FileCache.Part {
  /** Reads the dictionary, which is the first page of its chunk. */
  static Dictionary read(PageStream pages, Node.Leaf leaf) {
    PageHeader header = pages.next();
    Malformed.require(
        header.getType() == PageType.DICTIONARY_PAGE && header.isSetDictionary_page_header(),
        "the dictionary page is missing");
    int size = header.getUncompressed_page_size();
    int count = header.getDictionary_page_header().getNum_values();
    Malformed.require(
        count >= 0 && count <= 8L * size + 1, "a dictionary has more values than bytes");
    ByteCursor body = pages.body(header, new byte[size + BufferPool.SLACK]);
    Vector values =
        leaf.meaning().interpret(Decoders.plain(leaf.physical(), leaf.width(), body).read(count));
    boolean[] nulls = new boolean[count + 1];
    nulls[count] = true;
    Vector withNull = Vectors.spread(values, nulls);
    if (withNull instanceof BytesVector bytes) {
      // Text dictionaries are the large ones, so their two forms share every array.
      values = new BytesVector(bytes.data(), bytes.starts(), bytes.ends(), null, count);
    }
    return new Dictionary(values, withNull);
  }

  @Override
  public long retainedBytes() {
    return withNull.retainedBytes() + (values instanceof BytesVector ? 0 : values.retainedBytes());
  }
}

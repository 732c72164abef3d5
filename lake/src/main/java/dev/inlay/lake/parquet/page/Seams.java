package dev.inlay.lake.parquet.page;

import dev.inlay.lake.bytes.ByteCursor;
import org.apache.parquet.format.CompressionCodec;
import org.jspecify.annotations.Nullable;

/**
 * Where a page's stored bytes can be cut. Snappy's format does not promise it, but its compressors
 * start afresh after each 64 KB, so this walks the elements to see whether they did.
 */
public final class Seams {
  /** Decompression may start where the output has reached a multiple of this. */
  public static final int BLOCK = 64 << 10;

  private final ByteCursor input;
  private final int start;
  private final boolean compressed;
  private int written;

  /** A place between two elements, as offsets into the page's stored and decompressed bytes. */
  public record Seam(int stored, int plain) {}

  /** The page must be sound, and either Snappy or not compressed. */
  public Seams(ByteCursor stored, CompressionCodec codec) {
    this.input =
        new ByteCursor(stored.data(), stored.position(), stored.position() + stored.remaining());
    this.start = stored.position();
    this.compressed = codec == CompressionCodec.SNAPPY;
    if (compressed) {
      input.readVarint();
    }
  }

  /**
   * The first seam with at least this much output before it, or null if the way there shows that
   * the blocks are not independent. The positions asked for must not fall.
   */
  public @Nullable Seam reach(int position) {
    if (!compressed) {
      return new Seam(position, position);
    }
    while (written < position) {
      if (!passElement()) {
        return null;
      }
    }
    return new Seam(input.position() - start, written);
  }

  private boolean passElement() {
    int tag = input.readByte();
    long length = (tag >>> 2) + 1L;
    long distance = 0;
    switch (tag & 3) {
      case 0 -> {
        length = length > 60 ? number((int) length - 60) + 1 : length;
        input.advance(length);
      }
      case 1 -> {
        length = 4L + ((tag >>> 2) & 7);
        distance = ((tag >>> 5) << Byte.SIZE) + number(1);
      }
      default -> distance = number((tag & 3) == 2 ? 2 : Integer.BYTES);
    }
    int inBlock = written % BLOCK;
    written += (int) length;
    return distance <= inBlock && inBlock + length <= BLOCK;
  }

  private long number(int bytes) {
    return ByteCursor.longAt(input.data(), input.advance(bytes)) & ~(-1L << (Byte.SIZE * bytes));
  }

  /** Decompresses what lies between two seams, of which the first starts a block. */
  public static void decompress(CompressionCodec codec, ByteCursor stored, byte[] into, int size) {
    if (codec == CompressionCodec.SNAPPY) {
      SnappyCodec.decompressElements(stored, into, size);
    } else {
      Codecs.decompress(codec, stored, into, 0, size);
    }
  }
}

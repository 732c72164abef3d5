package dev.inlay.connector.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.engine.error.Limit;
import dev.inlay.lake.bytes.Allowance;
import dev.inlay.lake.bytes.Malformed;
import java.util.Arrays;

/**
 * What comes before a file's blocks.
 *
 * @param schema as JSON
 * @param sync follows each block
 * @param length where the first block starts
 */
record Header(String schema, Codec codec, byte[] sync, long length) {
  static final int SYNC_BYTES = 16;

  private static final byte[] MAGIC = {'O', 'b', 'j', 1};

  /** A schema is parsed into a tree of JSON, and that into a tree of types. */
  private static final long MEMORY_PER_BYTE = 32;

  static Header read(Container in) {
    Malformed.require(
        in.remaining() >= MAGIC.length && Arrays.equals(in.readBytes(MAGIC.length), MAGIC),
        "it does not start as an Avro file does");
    String schema = null;
    String codec = "null";
    for (long count = in.readLong(); count != 0; count = in.readLong()) {
      if (count < 0) {
        in.readLong(); // The size in bytes of these entries.
      }
      for (long left = count; left != 0; left -= Long.signum(count)) {
        switch (text(in)) {
          case "avro.schema" -> schema = text(in);
          case "avro.codec" -> codec = text(in);
          default -> in.skip(length(in));
        }
      }
    }
    if (schema == null) {
      throw new Malformed("its header has no schema");
    }
    return new Header(schema, Codec.named(codec), in.readBytes(SYNC_BYTES), in.position());
  }

  private static String text(Container in) {
    int length = length(in);
    Allowance.ofHeap().check(MEMORY_PER_BYTE * length, "the header");
    return new String(in.readBytes(length), UTF_8);
  }

  private static int length(Container in) {
    int length = in.checkLength(in.readLong(), Limit.FOOTER_SIZE, "the header");
    Limit.FOOTER_SIZE.check(in.position() + length, "the header");
    return length;
  }
}

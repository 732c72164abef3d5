package dev.inlay.connector.orc.stream;

import dev.inlay.engine.error.Limit;
import dev.inlay.engine.runtime.Cancellation;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.bytes.Allowance;
import dev.inlay.lake.storage.ByteRange;
import dev.inlay.lake.storage.RangeReader;
import java.util.Arrays;

/** A file that is open for one statement, and the memory that decoding it may take. */
public record Source(
    RangeReader input, Compression compression, Allowance memory, Cancellation cancellation) {
  /** About how much larger than its bytes a parsed message is. */
  public static final int PARSED_EXPANSION = 12;

  public Source(RangeReader input, Compression compression, QueryContext context) {
    this(input, compression, Allowance.of(context.memory()), context.cancellation());
  }

  public StreamInput stream(ByteRange range) {
    return new StreamInput(this, range);
  }

  /** The decompressed bytes of a footer or an index, once there is room to parse them. */
  public byte[] message(ByteRange range) {
    try (StreamInput stream = stream(range)) {
      byte[] message = new byte[0];
      int size = 0;
      for (int more = stream.available(); more > 0; more = stream.available()) {
        Limit.FOOTER_SIZE.check((long) size + more, "A footer");
        memory.check((long) PARSED_EXPANSION * (size + more), "A footer");
        if (size + more > message.length) {
          message = Arrays.copyOf(message, Math.max(size + more, 2 * size));
        }
        size += stream.read(message, size, more);
      }
      return Arrays.copyOf(message, size);
    }
  }
}

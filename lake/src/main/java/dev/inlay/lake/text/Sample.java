package dev.inlay.lake.text;

import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.bytes.Allowance;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.cache.BufferPool;
import dev.inlay.lake.fetch.StoredInput;
import dev.inlay.lake.storage.ByteRange;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.StoredFile;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The start of a file's text, from which its syntax is guessed. It may end within a record. */
public final class Sample implements AutoCloseable {
  /** The least that is looked at. What says how a file is cut into fields must lie within it. */
  public static final int HEAD_BYTES = 32 << 10;

  private static final int BYTES_THAT_SHOW_UTF_16 = 256;
  private static final int TYPICAL_COMPRESSION = 5;

  /** A longer sample takes several requests, and gets its room as the text comes. */
  private static final int MAX_BYTES_AT_ONCE = 8 << 20;

  private final Text text;
  private final TextInput input;
  private final QueryContext context;
  private byte[] bytes = new byte[BufferPool.SLACK];
  private int filled;
  private boolean ended;
  private int length;

  /** One request brings about {@code expected} bytes. The reader stays open. */
  Sample(
      StoredFile file,
      RangeReader reader,
      @Nullable Charset declared,
      int expected,
      QueryContext context) {
    this.context = context;
    // The inner buffer may read past the sample, which must not take a second request.
    InputStream stored =
        new BufferedInputStream(
            new StoredInput(reader, new ByteRange(0, file.size())),
            (int)
                Math.max(
                    1,
                    Math.min(
                        file.size(),
                        Math.min(expected, MAX_BYTES_AT_ONCE) + BYTES_THAT_SHOW_UTF_16)));
    InputStream opened = stored;
    try {
      Compression compression = Compression.of(peek(stored, Compression.MAGIC_BYTES));
      InputStream plain =
          new BufferedInputStream(compression.open(stored, HEAD_BYTES), BYTES_THAT_SHOW_UTF_16);
      opened = plain;
      Charset wide = wideEncoding(declared, peek(plain, BYTES_THAT_SHOW_UTF_16));
      this.text = new Text(file, compression, wide);
      this.input =
          new TextInput(file, plain, () -> wide == null ? plain : new Transcoder(plain, wide));
    } catch (IOException | RuntimeException e) {
      InlayException failure = e instanceof InlayException own ? own : TextInput.damage(file, e);
      try {
        opened.close(); // A decompressor holds native memory.
      } catch (IOException alsoFailed) {
        failure.addSuppressed(alsoFailed);
      }
      throw failure;
    }
  }

  public Text text() {
    return text;
  }

  /** Valid up to {@link #length}, with room after it for a word. Growing may replace the array. */
  public byte[] bytes() {
    return bytes;
  }

  /** Where the text begins, after any byte order mark. */
  public int start() {
    return length >= 3 && (ByteCursor.intAt(bytes, 0) & 0xFFFFFF) == 0xBFBBEF ? 3 : 0;
  }

  public int length() {
    return length;
  }

  /** Whether it is all of the text. */
  public boolean isWhole() {
    return ended && length == filled;
  }

  /** Doubles it, for the sake of a long record. False if it was already whole. */
  public boolean grow() {
    if (isWhole()) {
      return false;
    }
    Chunks.requireRoom(length, () -> "The first record of " + text.file().path(), context);
    show(2 * length);
    return true;
  }

  /** Makes it so long, if the text is. */
  void show(int wanted) {
    while (wanted > filled && !ended) {
      context.cancellation().check();
      long known = text.isAddressable() ? text.file().size() : Long.MAX_VALUE;
      int size = (int) Math.min(Math.min(wanted, known), Math.max(MAX_BYTES_AT_ONCE, 2L * filled));
      // Growing holds the old array beside the new one.
      Allowance.of(context.memory())
          .check((long) filled + size, "The sample of " + text.file().path());
      bytes = Arrays.copyOf(bytes, size + BufferPool.SLACK);
      filled += input.read(bytes, filled, size - filled);
      ended = filled < size || filled == known;
    }
    length = Math.min(wanted, filled);
  }

  /** About how long all of the text is. */
  long estimatedTextBytes() {
    int factor = text.compression() == Compression.NONE ? 1 : TYPICAL_COMPRESSION;
    return ended ? filled : Math.max(filled, factor * text.file().size());
  }

  private static byte[] peek(InputStream stream, int count) throws IOException {
    stream.mark(count);
    byte[] start = stream.readNBytes(count);
    stream.reset();
    return start;
  }

  /** Without a byte order mark, UTF-16 shows in the zero half of each ASCII character. */
  private static @Nullable Charset wideEncoding(@Nullable Charset declared, byte[] start) {
    if (declared != null && !declared.equals(StandardCharsets.UTF_16)) {
      return declared.name().startsWith("UTF-16") ? declared : null;
    }
    int mark = start.length < 2 ? 0 : (start[0] & 0xFF) << 8 | (start[1] & 0xFF);
    int[] zeros = new int[2];
    for (int i = 0; i < start.length; i++) {
      zeros[i % 2] += start[i] == 0 ? 1 : 0;
    }
    int many = start.length / 8;
    if (mark == 0xFEFF || (mark != 0xFFFE && zeros[0] > many && zeros[1] < zeros[0] / 4 + 1)) {
      return StandardCharsets.UTF_16BE;
    }
    return mark == 0xFFFE || declared != null || (zeros[1] > many && zeros[0] < zeros[1] / 4 + 1)
        ? StandardCharsets.UTF_16LE
        : null;
  }

  @Override
  public void close() {
    input.close();
  }
}

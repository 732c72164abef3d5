package dev.inlay.lake.text;

import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.zstd.ZstdInput;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** How a text file is stored. Its first bytes tell, whatever its name. */
public enum Compression {
  NONE,
  GZIP,
  ZSTD;

  static final int MAGIC_BYTES = 4;

  static Compression of(byte[] start) {
    int magic = ByteCursor.intAt(Arrays.copyOf(start, MAGIC_BYTES), 0);
    if ((magic & 0xFFFF) == 0x8B1F) {
      return GZIP;
    }
    boolean isSkippableFrame = (magic & ~0xF) == 0x184D2A50;
    return magic == 0xFD2FB528 || isSkippableFrame ? ZSTD : NONE;
  }

  InputStream open(InputStream stored, int bufferBytes) throws IOException {
    return switch (this) {
      case NONE -> stored;
      case GZIP -> new StrictGzipInput(stored, bufferBytes);
      case ZSTD -> ZstdInput.of(stored, bufferBytes);
    };
  }
}

package dev.inlay.lake.index.format;

import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.ByteSink;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.storage.RangeReader;
import java.util.Arrays;
import java.util.zip.CRC32C;

/** Where some bytes lie in a sidecar, with their CRC-32C. */
public record Section(long offset, int length, int checksum) {
  /** Nothing that Inlay writes comes near this, stored or decompressed. */
  static final int MAX_BYTES = 64 << 20;

  static Section read(ByteCursor in, long offset, long end) {
    int length = in.readCount((int) Math.min(MAX_BYTES, end - offset));
    return new Section(offset, length, in.readInt());
  }

  static int checksum(byte[] bytes, int length) {
    CRC32C checksum = new CRC32C();
    checksum.update(bytes, 0, length);
    return (int) checksum.getValue();
  }

  /** Its offset follows from the sections before it, and is not written. */
  void write(ByteSink out) {
    out.writeVarint(length);
    out.writeNumber(checksum, Integer.BYTES);
  }

  public long end() {
    return offset + length;
  }

  /** Reads and verifies the bytes. */
  public ByteCursor fetch(RangeReader sidecar) {
    byte[] bytes = new byte[length + Long.BYTES];
    if (length > 0) {
      sidecar.read(offset, bytes, 0, length);
    }
    Malformed.require(checksum(bytes, length) == checksum, "a part of it fails its checksum");
    return new ByteCursor(bytes, 0, length);
  }

  /** The same, for another sidecar to take over. */
  public byte[] copy(RangeReader sidecar) {
    return Arrays.copyOf(fetch(sidecar).data(), length);
  }
}

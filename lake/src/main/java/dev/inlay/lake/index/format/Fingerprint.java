package dev.inlay.lake.index.format;

import dev.inlay.engine.type.Bytes;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.ByteSink;
import dev.inlay.lake.format.FileContents;
import dev.inlay.lake.storage.StoredFile;
import java.util.Arrays;

/**
 * Which bytes a sidecar was made from. A rewrite can keep both size and footer, so the storage's
 * version counts too.
 *
 * @param footer see {@link FileContents#footerHash}
 * @param content the SHA-256 of the whole file, which no query computes
 */
public record Fingerprint(long size, long footer, String version, Bytes content) {
  private static final int CONTENT_BYTES = 32;

  static Fingerprint read(ByteCursor in) {
    long size = in.readCount(Long.MAX_VALUE);
    long footer = ByteCursor.longAt(in.data(), in.advance(Long.BYTES));
    String version = in.readText();
    int from = in.advance(CONTENT_BYTES);
    return new Fingerprint(
        size, footer, version, new Bytes(Arrays.copyOfRange(in.data(), from, in.position())));
  }

  void write(ByteSink out) {
    out.writeVarint(size);
    out.writeNumber(footer, Long.BYTES);
    out.writeText(version);
    out.write(content.array(), 0, CONTENT_BYTES);
  }

  public boolean matches(StoredFile file, FileContents contents) {
    return matchesButForVersion(file, contents) && version.equals(file.version());
  }

  /** Whether the file may be a copy. Only its content's hash can tell. */
  public boolean matchesButForVersion(StoredFile file, FileContents contents) {
    return size == file.size() && footer == contents.footerHash();
  }
}

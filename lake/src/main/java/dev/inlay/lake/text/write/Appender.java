package dev.inlay.lake.text.write;

import dev.inlay.lake.bytes.ByteSink;

/** Appends the text of one row of some vector or batch. */
public interface Appender {
  void append(int row, ByteSink out);
}

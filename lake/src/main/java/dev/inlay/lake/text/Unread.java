package dev.inlay.lake.text;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.format.FormatOptions;

/** Refuses the files of a text format that has no parser. */
public record Unread(String extension) implements Sniffer {
  @Override
  public Sniffer configure(FormatOptions options) {
    return this;
  }

  @Override
  public Syntax sniff(Sample sample, QueryContext context) {
    throw new InlayException(
        ErrorCode.UNSUPPORTED,
        "Cannot read %s: there is no reader for .%s files"
            .formatted(sample.text().file().path(), extension));
  }
}

package dev.inlay.lake.text;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.format.FormatOptions;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Works out how a file is written. It holds the user's options, and equal ones guess alike. */
public interface Sniffer {
  /** This sniffer, with the options that it knows taken from these. */
  Sniffer configure(FormatOptions options);

  /** The encoding that the user has named, if any. */
  default @Nullable Charset encoding() {
    return null;
  }

  /** Whether it decides by itself how far to read, so that a longer sample would change nothing. */
  default boolean readsOwnSample() {
    return false;
  }

  /**
   * A longer sample of the same file may give wider types, but cuts records and fields alike. A
   * column of which the sample has no value is of the type NULL.
   */
  Syntax sniff(Sample sample, QueryContext context);
}

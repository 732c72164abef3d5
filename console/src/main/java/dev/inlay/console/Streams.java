package dev.inlay.console;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.function.IntPredicate;

/** The standard streams, with a way to ask whether a file descriptor is a terminal. */
record Streams(InputStream in, OutputStream out, OutputStream err, IntPredicate terminals) {
  boolean inputIsTerminal() {
    return terminals.test(0);
  }

  boolean outputIsTerminal() {
    return terminals.test(1);
  }
}

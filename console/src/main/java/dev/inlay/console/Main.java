package dev.inlay.console;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;

/** Runs the command on this process's own streams. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    // System.out would hide a closed pipe, and both it and System.err follow the locale's charset.
    Streams streams =
        new Streams(
            System.in,
            new FileOutputStream(FileDescriptor.out),
            new FileOutputStream(FileDescriptor.err),
            Main::isTerminal);
    System.exit(InlayCommand.run(arguments, streams));
  }

  /** Java 17 can say only whether input and output are both terminals, so this asks test(1). */
  @SuppressWarnings("SystemConsoleNull")
  private static boolean isTerminal(int descriptor) {
    try {
      return new ProcessBuilder("test", "-t", Integer.toString(descriptor))
              .inheritIO()
              .start()
              .onExit()
              .join()
              .exitValue()
          == 0;
    } catch (IOException notUnix) {
      return System.console() != null;
    }
  }
}

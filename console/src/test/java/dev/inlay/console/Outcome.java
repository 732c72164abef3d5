package dev.inlay.console;

/** What a run of the command left behind. */
record Outcome(int exitCode, String out, String err) {
  static final String EXAMPLE_LAKE = "../model-examples/lake";

  static Outcome success(String out) {
    return new Outcome(0, out, "");
  }
}

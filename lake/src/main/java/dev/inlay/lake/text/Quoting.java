package dev.inlay.lake.text;

/**
 * The characters between which a line break does not end a record.
 *
 * @param escape takes the meaning from a quote after it. If there is none, it equals no byte
 */
public record Quoting(int quote, int escape) {
  /** Whether some bytes have an even number of quotes, as a whole record does. */
  public boolean isBalanced(byte[] bytes, int from, int to) {
    boolean balanced = true;
    boolean escaped = false;
    for (int at = from; at < to; at++) {
      balanced ^= bytes[at] == quote && !escaped;
      escaped = !escaped && bytes[at] == escape && escape != quote;
    }
    return balanced;
  }
}

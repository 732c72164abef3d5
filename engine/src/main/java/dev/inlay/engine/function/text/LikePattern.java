package dev.inlay.engine.function.text;

import dev.inlay.engine.condition.Range;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.function.kernel.Inverse;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.LongVector;
import dev.inlay.engine.vector.Vector;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A pattern, as the pieces between its {@code %} signs. The first and last are anchored, and each
 * other takes its leftmost match, which is never worse than a later one, so nothing backtracks.
 */
record LikePattern(List<Piece> pieces) {
  /** Literal runs, with one {@code _} between each two. */
  record Piece(List<Needle> runs) {
    static final Piece EMPTY = literal(new byte[0]);

    static Piece literal(byte[] bytes) {
      return new Piece(List.of(new Needle(bytes)));
    }

    boolean isLiteral() {
      return runs.size() == 1;
    }

    boolean isEmpty() {
      return isLiteral() && runs.get(0).length() == 0;
    }

    /** Where a match that starts at {@code from} ends, or -1. */
    int matchStart(byte[] data, int from, int to) {
      int at = from;
      for (int i = 0; i < runs.size(); i++) {
        int start = i == 0 ? at : Utf8.forward(data, at, to, 1);
        if ((i > 0 && start == at)
            || to - start < runs.get(i).length()
            || !runs.get(i).isAt(data, start)) {
          return -1;
        }
        at = start + runs.get(i).length();
      }
      return at;
    }

    /** Where a match that ends at {@code to} starts, or -1. */
    int matchEnd(byte[] data, int from, int to) {
      int at = to;
      for (int i = runs.size() - 1; i >= 0; i--) {
        at -= runs.get(i).length();
        if (at < (i == 0 ? from : from + 1) || !runs.get(i).isAt(data, at)) {
          return -1;
        }
        at = i == 0 ? at : Utf8.backward(data, from, at, 1);
      }
      return at;
    }

    /** Where the leftmost match ends, or -1. */
    int find(byte[] data, int from, int to) {
      for (int at = from; at < to; at = Utf8.forward(data, at, to, 1)) {
        at = runs.get(0).find(data, at, to);
        int end = at < 0 ? -1 : matchStart(data, at, to);
        if (at < 0 || end >= 0) {
          return end;
        }
      }
      return -1;
    }
  }

  /** The escape is one character, or empty for none. */
  static LikePattern compile(byte[] pattern, byte[] escape) {
    if (Utf8.count(escape, 0, escape.length) > 1) {
      throw new InlayException(
          ErrorCode.INVALID_ARGUMENT,
          "ESCAPE takes one character, not '" + new Bytes(escape) + "'");
    }
    List<Piece> pieces = new ArrayList<>();
    List<Needle> runs = new ArrayList<>();
    ByteArrayOutputStream run = new ByteArrayOutputStream();
    for (int at = 0; at <= pattern.length; at++) {
      if (escape.length > 0
          && at + escape.length <= pattern.length
          && new Needle(escape).isAt(pattern, at)) {
        at += escape.length;
        if (at == pattern.length) {
          throw new InlayException(
              ErrorCode.INVALID_ARGUMENT,
              "The pattern '" + new Bytes(pattern) + "' ends with its escape character");
        }
        run.write(pattern[at]);
      } else if (at < pattern.length && pattern[at] != '%' && pattern[at] != '_') {
        run.write(pattern[at]);
      } else {
        runs.add(new Needle(run.toByteArray()));
        run.reset();
        if (at == pattern.length || pattern[at] == '%') {
          Piece piece = new Piece(List.copyOf(runs));
          runs.clear();
          if (!piece.isEmpty() || pieces.isEmpty() || at == pattern.length) {
            pieces.add(piece);
          }
        }
      }
    }
    return new LikePattern(pieces);
  }

  boolean matches(byte[] data, int from, int to) {
    int at = pieces.get(0).matchStart(data, from, to);
    if (at < 0 || pieces.size() == 1) {
      return at == to;
    }
    int end = pieces.get(pieces.size() - 1).matchEnd(data, at, to);
    for (int i = 1; i < pieces.size() - 1 && at >= 0 && end >= 0; i++) {
      at = pieces.get(i).find(data, at, end);
    }
    return at >= 0 && end >= 0;
  }

  Vector matchAll(BytesVector values) {
    byte[] data = values.data();
    int[] starts = values.starts();
    int[] ends = values.ends();
    long[] results = new long[values.size()];
    if (pieces.size() == 3
        && pieces.get(0).isEmpty()
        && pieces.get(1).isLiteral()
        && pieces.get(2).isEmpty()) {
      Needle needle = pieces.get(1).runs().get(0);
      for (int row = 0; row < results.length; row++) {
        results[row] = needle.find(data, starts[row], ends[row]) >= 0 ? 1 : 0;
      }
    } else {
      for (int row = 0; row < results.length; row++) {
        results[row] = matches(data, starts[row], ends[row]) ? 1 : 0;
      }
    }
    return new LongVector(results, values.nulls(), results.length);
  }

  /** Every match starts with the first run, and for {@code 'abc%'} nothing else matters. */
  Inverse.Preimage preimage(ValueSet wanted) {
    Piece first = pieces.get(0);
    byte[] prefix = first.runs().get(0).bytes();
    if (first.isLiteral() && pieces.size() == 1) {
      return Inverse.ofMembership(wanted, ValueSet.only(new Bytes(prefix)));
    }
    if (first.isLiteral() && pieces.size() == 2 && pieces.get(1).isEmpty()) {
      return Inverse.ofMembership(wanted, startingWith(prefix));
    }
    if (prefix.length == 0 || wanted.contains(0L)) {
      return Inverse.Preimage.ANYTHING;
    }
    return new Inverse.Preimage(startingWith(prefix).withNull(wanted.hasNull()), false);
  }

  private static ValueSet startingWith(byte[] prefix) {
    int length = prefix.length;
    while (length > 0 && prefix[length - 1] == (byte) 0xFF) {
      length--;
    }
    if (length == 0) {
      return prefix.length == 0
          ? ValueSet.NOT_NULL
          : ValueSet.of(Range.above(new Bytes(prefix), true));
    }
    byte[] next = Arrays.copyOf(prefix, length);
    next[length - 1]++;
    return ValueSet.of(new Range(new Bytes(prefix), true, new Bytes(next), false));
  }
}

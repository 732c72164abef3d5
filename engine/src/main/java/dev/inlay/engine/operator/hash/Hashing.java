package dev.inlay.engine.operator.hash;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Multiplicative hashing, a word at a time. The hashes never leave the JVM. */
public final class Hashing {
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private Hashing() {}

  public static long mix(long hash, long word) {
    long product = (hash ^ word) * GOLDEN_RATIO;
    return product ^ (product >>> 32);
  }

  static int finish(long hash) {
    return (int) ((hash * GOLDEN_RATIO) >>> 32);
  }

  static int of(byte[] data, int from, int to) {
    long hash = (to - from) * GOLDEN_RATIO;
    int at = from;
    for (; to - at >= Long.BYTES; at += Long.BYTES) {
      hash = mix(hash, (long) WORDS.get(data, at));
    }
    long tail = 0;
    if (data.length - at >= Long.BYTES) {
      tail = (long) WORDS.get(data, at) & ((1L << (Byte.SIZE * (to - at))) - 1);
    } else {
      for (int i = to - 1; i >= at; i--) {
        tail = (tail << Byte.SIZE) | (data[i] & 0xFF);
      }
    }
    return finish(mix(hash, tail));
  }
}

package dev.inlay.lake.parquet.write;

import dev.inlay.lake.bytes.ByteSink;
import dev.inlay.lake.parquet.encode.BitPacker;
import dev.inlay.lake.parquet.encode.HybridEncoder;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;

/** Chooses one encoding for all the values of a chunk. */
final class EncodingChoice {
  /** How much of PLAIN's size a dictionary and its ids may take. */
  private static final double DICTIONARY_PAYS = 0.8;

  /** A delta encoding is slower to read, so it must come to at most this much of the other. */
  private static final double DELTA_PAYS = 0.9;

  /** A dictionary also prunes, so it yields only to what takes at most this much of its size. */
  private static final double DELTA_BEATS_DICTIONARY = 0.3;

  private static final int SAMPLE_BYTES = 32 << 10;

  /** With fewer values there is nothing to gain from trials. */
  private static final int FEW_VALUES = 128;

  private final ChunkBuffer chunk;
  private final DistinctValues distinct;
  private final ParquetOptions options;
  private final ByteSink trial = new ByteSink();
  private final ByteSink compressed = new ByteSink();

  EncodingChoice(ChunkBuffer chunk, ParquetOptions options) {
    this.chunk = chunk;
    this.distinct = chunk.distinct();
    this.options = options;
  }

  Encoding choose() {
    if (chunk.values() == 0 || chunk.leaf().node().physical() == Type.BOOLEAN) {
      return Encoding.PLAIN;
    }
    long plain = 0;
    for (int i = 0; i < chunk.values(); i++) {
      plain += distinct.plainBytes(chunk.ids()[i]);
    }
    long entries = 0;
    for (int id = 0; id < distinct.count(); id++) {
      entries += distinct.plainBytes(id);
    }
    int sample =
        (int) Math.max(1, Math.min(chunk.values(), (long) SAMPLE_BYTES * chunk.values() / plain));
    boolean mayDelta =
        options.deltas() && chunk.values() >= FEW_VALUES && !distinct.deltaEncodings().isEmpty();
    long coded = entries < DICTIONARY_PAYS * plain ? entries + idBytes() : plain;
    if (coded < DICTIONARY_PAYS * plain && !(mayDelta && climbsGently(coded, sample))) {
      return Encoding.RLE_DICTIONARY;
    }
    return mayDelta ? bestOnSample(sample) : Encoding.PLAIN;
  }

  /** Sorted numbers that repeat a few times each have a dictionary, but far smaller differences. */
  private boolean climbsGently(long codedBytes, int sample) {
    if (!distinct.deltaEncodings().contains(Encoding.DELTA_BINARY_PACKED)) {
      return false;
    }
    encodeSample(Encoding.DELTA_BINARY_PACKED, sample);
    return (double) trial.size() / sample * chunk.values() < DELTA_BEATS_DICTIONARY * codedBytes;
  }

  private long idBytes() {
    trial.resize(0);
    HybridEncoder.encode(chunk.ids(), 0, chunk.values(), BitPacker.width(distinct.count()), trial);
    return trial.size();
  }

  /** Sizes before compression mislead: packed bits hide the repeats that a codec finds in bytes. */
  private Encoding bestOnSample(int count) {
    Encoding best = Encoding.PLAIN;
    double toBeat = DELTA_PAYS * sampleBytes(best, count);
    for (Encoding delta : distinct.deltaEncodings()) {
      int bytes = sampleBytes(delta, count);
      if (bytes < toBeat) {
        best = delta;
        toBeat = DELTA_PAYS * bytes;
      }
    }
    return best;
  }

  private void encodeSample(Encoding encoding, int count) {
    int from = (chunk.values() - count) / 2;
    trial.resize(0);
    distinct.encode(encoding, chunk.ids(), from, from + count, trial);
  }

  private int sampleBytes(Encoding encoding, int count) {
    encodeSample(encoding, count);
    options.codec().compress(trial, options.level(), compressed);
    return compressed.size();
  }
}

package dev.inlay.connector.avro;

import dev.inlay.lake.bytes.Malformed;

/** A position in bytes of Avro's binary encoding. */
final class Input {
  private final byte[] data;
  private final int end;
  private int position;

  Input(byte[] data, int length) {
    this.data = data;
    this.end = length;
  }

  byte[] data() {
    return data;
  }

  int remaining() {
    return end - position;
  }

  /** Moves past some bytes, and returns where they start. */
  int advance(long bytes) {
    Malformed.require(bytes >= 0 && bytes <= end - position, "a value runs past its block");
    int start = position;
    position += (int) bytes;
    return start;
  }

  long readLong() {
    int at = position;
    long value = 0;
    for (int shift = 0; shift < Long.SIZE && at < end; shift += 7) {
      byte next = data[at++];
      value |= (next & 0x7FL) << shift;
      if (next >= 0) {
        position = at;
        return (value >>> 1) ^ -(value & 1);
      }
    }
    throw new Malformed("a number is cut short or too long");
  }

  /** Which of so many branches or symbols comes next. */
  int readChoice(int choices) {
    long choice = readLong();
    Malformed.require(choice >= 0 && choice < choices, "a union or enum has no such member");
    return (int) choice;
  }

  /** The length of text or bytes, all of which follow. */
  int readLength() {
    long length = readLong();
    Malformed.require(length >= 0 && length <= end - position, "a value runs past its block");
    return (int) length;
  }
}

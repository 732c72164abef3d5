package dev.inlay.lake.layout;

import java.util.BitSet;

/** Which of a file's row groups a scan reads, where several scans share the file. */
public sealed interface Portion {
  Portion WHOLE = new Share(0, 1);

  boolean includes(int rowGroup, int rowGroups);

  /** One of so many even runs of them. It can be chosen without the footer. */
  record Share(int index, int shares) implements Portion {
    @Override
    public boolean includes(int rowGroup, int rowGroups) {
      return (long) rowGroup * shares / rowGroups == index;
    }
  }

  /** Those with these numbers. */
  record Chosen(BitSet numbers) implements Portion {
    @Override
    public boolean includes(int rowGroup, int rowGroups) {
      return numbers.get(rowGroup);
    }
  }
}

package dev.inlay.lake.bytes;

/** Adds up the memory that the many arrays of one batch take, before each is allocated. */
public final class Claims {
  private final Allowance allowance;
  private long total;

  public Claims(Allowance allowance) {
    this.allowance = allowance;
  }

  /** Fails if the batch would take more than its allowance. */
  public void add(long bytes) {
    total += bytes;
    allowance.check(total, "a batch of rows");
  }

  public long total() {
    return total;
  }

  /** Starts the next batch. */
  public void clear() {
    total = 0;
  }
}

package dev.inlay.lake.testkit;

/** How many seeds a property test tries. {@code -Dinlay.effort=20} tries twenty times as many. */
public final class Rounds {
  private Rounds() {}

  public static int of(int usual) {
    return usual * Integer.getInteger("inlay.effort", 1);
  }
}

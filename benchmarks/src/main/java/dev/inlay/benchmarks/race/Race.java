package dev.inlay.benchmarks.race;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Entrants take turns at the same work, so that a busy moment of the machine slows them all.
 *
 * @param seconds the length of the warm-up, and then of the timed part. Zero is a single turn
 * @param minTurns how many turns are timed however long they take. Half as many warm up
 */
public record Race(double seconds, int minTurns) {
  /** A text that comes again finds its plan kept, so a constant is reused only to reach this. */
  private static final int ENOUGH_TURNS = 25;

  /** Returns each entrant's median time in milliseconds, or throws a {@link Disagreement}. */
  public double[] run(String name, List<String> constants, Entrant... entrants)
      throws IOException, SQLException {
    int least = seconds == 0 ? 1 : minTurns;
    turns(name, everyOther(constants, 0), least / 2, entrants);
    List<double[]> turns = turns(name, everyOther(constants, 1), least, entrants);
    return IntStream.range(0, entrants.length)
        .mapToDouble(
            entrant -> median(turns.stream().mapToDouble(turn -> turn[entrant]).sorted().toArray()))
        .toArray();
  }

  private List<double[]> turns(String name, List<String> constants, int least, Entrant[] entrants)
      throws IOException, SQLException {
    List<double[]> turns = new ArrayList<>();
    int most = Math.max(ENOUGH_TURNS, constants.size());
    long start = System.nanoTime();
    while (turns.size() < least || (turns.size() < most && millisSince(start) < 1000 * seconds)) {
      turns.add(turn(name, constants.get(turns.size() % constants.size()), turns.size(), entrants));
    }
    return turns;
  }

  /** Another entrant starts each turn, since the later ones find the processor's caches warm. */
  private static double[] turn(String name, String constant, int number, Entrant[] entrants)
      throws IOException, SQLException {
    double[] millis = new double[entrants.length];
    Map<Integer, Answer> answers = new TreeMap<>();
    for (int place = 0; place < entrants.length; place++) {
      int entrant = (number + place) % entrants.length;
      Entrant.Lap lap = entrants[entrant].prepare(constant);
      long start = System.nanoTime();
      Answer answer = lap.run();
      millis[entrant] = millisSince(start);
      if (answer != null) {
        answers.put(entrant, answer);
      }
    }
    requireAgreement((name + " " + constant).strip(), List.copyOf(answers.values()));
    return millis;
  }

  static void requireAgreement(String question, List<Answer> answers) {
    for (int other = 1; other < answers.size(); other++) {
      Optional<String> difference = answers.get(0).difference(answers.get(other));
      if (difference.isPresent()) {
        throw new Disagreement("The answers to \"" + question + "\" differ: " + difference.get());
      }
    }
  }

  /** Keeps the constants of the warm-up apart from those that are timed. */
  private static List<String> everyOther(List<String> constants, int parity) {
    if (constants.size() == 1) {
      return constants;
    }
    return IntStream.range(0, constants.size())
        .filter(i -> i % 2 == parity)
        .mapToObj(constants::get)
        .toList();
  }

  private static double millisSince(long nanos) {
    return (System.nanoTime() - nanos) / 1e6;
  }

  private static double median(double[] sorted) {
    int last = sorted.length - 1;
    return (sorted[last / 2] + sorted[last - last / 2]) / 2;
  }
}

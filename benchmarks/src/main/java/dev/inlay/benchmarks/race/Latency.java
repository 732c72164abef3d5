package dev.inlay.benchmarks.race;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;

/** Times one lookup again and again. Its answers must agree, whichever driver gives them. */
public final class Latency {
  /** Times in milliseconds, in rising order. */
  public record Times(double[] millis) {
    /** The least time that this share of the lookups did not pass. */
    public double quantile(double share) {
      return millis[(int) Math.ceil(share * millis.length) - 1];
    }
  }

  private final TimedQuery query;
  private final List<String> constants;
  private final Map<String, Answer> firstAnswers = new HashMap<>();
  private int asked;

  public Latency(TimedQuery query, List<String> constants) {
    this.query = query;
    this.constants = constants;
  }

  /** Asks at least once, and then without pause until the time is up. */
  public Times measure(Connection connection, double seconds) throws IOException, SQLException {
    Entrant entrant = Entrant.querying(connection, query.sql());
    DoubleStream.Builder millis = DoubleStream.builder();
    long begin = System.nanoTime();
    do {
      String constant = constants.get(asked++ % constants.size());
      Entrant.Lap lap = entrant.prepare(constant);
      long start = System.nanoTime();
      Answer answer = requireNonNull(lap.run());
      millis.add((System.nanoTime() - start) / 1e6);
      Race.requireAgreement(
          query.name() + " " + constant,
          List.of(firstAnswers.computeIfAbsent(constant, first -> answer), answer));
    } while (System.nanoTime() - begin < seconds * 1e9);
    return new Times(millis.build().sorted().toArray());
  }
}

package dev.inlay.benchmarks.soak;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** The clients and the writer of one table. They work in rounds, and keep their connections. */
public final class Soak implements AutoCloseable {
  public static final int CLIENTS = 32;

  /** The keys that each connection needs. The limit makes sorts spill. */
  public static final List<String> KEYS = List.of("write=true", "memory_limit=2MB");

  /** An actor that goes on this long after its round has ended is taken to hang. */
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final Map<Event, Long> counts = new EnumMap<>(Event.class);
  private final List<Actor> actors = new ArrayList<>();
  private final ExecutorService threads = Executors.newFixedThreadPool(CLIENTS + 1);
  private volatile boolean stopped;

  /** The URL is that of an empty lake, or of its server. */
  public Soak(String url) throws SQLException {
    Ledger ledger = new Ledger();
    actors.add(new Writer(url, ledger, this::record));
    Random seeds = new Random(1);
    for (int i = 0; i < CLIENTS; i++) {
      actors.add(new Client(url, ledger, this::record, seeds.nextLong()));
    }
  }

  public static String directUrl(Path lake) {
    return "jdbc:inlay:" + lake + ";" + String.join(";", KEYS);
  }

  /** Everybody acts at least once, and until the time is up. Throws a {@link SoakFailure}. */
  public void round(Duration length) throws InterruptedException {
    long end = System.nanoTime() + length.toNanos();
    CompletionService<Actor> work = new ExecutorCompletionService<>(threads);
    List<Future<Actor>> running =
        actors.stream().map(actor -> work.submit(() -> actUntil(end, actor))).toList();
    for (int left = running.size(); left > 0; left--) {
      Future<Actor> ended =
          work.poll(end + PATIENCE.toNanos() - System.nanoTime(), TimeUnit.NANOSECONDS);
      if (ended == null) {
        throw new SoakFailure(left + " connections hang");
      }
      try {
        ended.get();
      } catch (ExecutionException e) {
        throw new SoakFailure("The soak failed", requireNonNullElse(e.getCause(), e));
      }
    }
  }

  public synchronized long count(Event event) {
    return counts.getOrDefault(event, 0L);
  }

  @Override
  public void close() throws SQLException {
    stopped = true;
    threads.shutdown();
    for (Actor actor : actors) {
      actor.close();
    }
  }

  private Actor actUntil(long end, Actor actor) throws SQLException, InterruptedException {
    do {
      actor.act();
    } while (!stopped && System.nanoTime() - end < 0);
    actor.rest();
    return actor;
  }

  private synchronized void record(Event event) {
    counts.merge(event, 1L, Long::sum);
  }
}

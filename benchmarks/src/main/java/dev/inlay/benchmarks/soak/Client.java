package dev.inlay.benchmarks.soak;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.calcite.avatica.AvaticaClientRuntimeException;

/** Asks random questions, and cancels, times out or abandons some of them. */
final class Client implements Actor {
  private enum Manner {
    PATIENT,
    CANCELLING,
    /** Sets a timeout of a second, and then reads too slowly. */
    LATE,
    /** Drops the result after a row, and closes nothing. */
    FORGETFUL,
    /** Closes the connection after a row. */
    LEAVING
  }

  private static final List<Manner> RUDE =
      List.of(Manner.CANCELLING, Manner.CANCELLING, Manner.LATE, Manner.FORGETFUL, Manner.LEAVING);
  private static final int ACTS_PER_RUDE_ONE = 5;
  private static final int MOST_MILLIS_BEFORE_CANCEL = 30;
  private static final long LATE_MILLIS = 1050;

  private final String url;
  private final boolean served;
  private final Ledger ledger;
  private final Consumer<Event> count;
  private final Random random;
  private final Map<String, PreparedStatement> prepared = new HashMap<>();
  private Connection connection;
  private boolean hasForgotten;

  Client(String url, Ledger ledger, Consumer<Event> count, long seed) throws SQLException {
    this.url = url;
    this.served = url.startsWith("jdbc:avatica:");
    this.ledger = ledger;
    this.count = count;
    this.random = new Random(seed);
    this.connection = DriverManager.getConnection(url);
  }

  @Override
  public void act() throws InterruptedException {
    Question.Kind[] kinds = Question.Kind.values();
    int vacuums = ledger.vacuumsEnded();
    int committed = ledger.committed();
    Question question = Question.of(kinds[random.nextInt(kinds.length)], committed, random);
    Manner manner =
        random.nextInt(ACTS_PER_RUDE_ONE) == 0
            ? RUDE.get(random.nextInt(RUDE.size()))
            : Manner.PATIENT;
    try {
      count.accept(ask(question, manner, new Check(question, committed)));
    } catch (SQLException | AvaticaClientRuntimeException e) {
      count.accept(
          excuse(e, manner, ledger.vacuumsBegun() > vacuums)
              .orElseThrow(() -> new SoakFailure(question.text().strip() + " failed", e)));
    }
  }

  /** A server cannot know that a result was dropped, and keeps it until its idle timeout. */
  @Override
  public void rest() throws SQLException {
    if (served && hasForgotten) {
      reconnect();
    }
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }

  private Event ask(Question question, Manner manner, Check check)
      throws SQLException, InterruptedException {
    if (manner == Manner.FORGETFUL || manner == Manner.LEAVING) {
      hasForgotten = true;
      connection.createStatement().executeQuery(question.text()).next();
      if (manner == Manner.FORGETFUL) {
        return Event.ABANDONED;
      }
      reconnect();
      return Event.RECONNECTED;
    }
    // A join's text varies, so its statements would pile up.
    if (manner == Manner.PATIENT && question.kind() != Question.Kind.JOIN && random.nextBoolean()) {
      read(prepare(question).executeQuery(), check);
    } else {
      askAsText(question, manner, check);
    }
    if (question.kind() == Question.Kind.SORT && hasSpilled()) {
      count.accept(Event.SPILLED);
    }
    return Event.ANSWERED;
  }

  /** A cancel may come too soon or too late to stop anything. Then the rows must be right. */
  private void askAsText(Question question, Manner manner, Check check)
      throws SQLException, InterruptedException {
    try (Statement statement = connection.createStatement()) {
      CompletableFuture<?> cancel =
          manner == Manner.CANCELLING
              ? cancelSoon(statement)
              : CompletableFuture.completedFuture(null);
      try {
        statement.setQueryTimeout(manner == Manner.LATE ? 1 : 0);
        ResultSet rows = statement.executeQuery(question.text());
        if (manner == Manner.LATE) {
          Thread.sleep(LATE_MILLIS);
        }
        read(rows, check);
      } finally {
        cancel.join();
      }
    }
  }

  private CompletableFuture<?> cancelSoon(Statement statement) {
    return CompletableFuture.runAsync(
        () -> {
          try {
            statement.cancel();
          } catch (SQLException e) {
            throw new SoakFailure("A cancel failed", e);
          }
        },
        CompletableFuture.delayedExecutor(
            random.nextInt(MOST_MILLIS_BEFORE_CANCEL), TimeUnit.MILLISECONDS, Runnable::run));
  }

  private PreparedStatement prepare(Question question) throws SQLException {
    PreparedStatement statement = prepared.get(question.sql());
    if (statement == null) {
      statement = connection.prepareStatement(question.sql());
      prepared.put(question.sql(), statement);
    }
    statement.setObject(1, question.parameter());
    return statement;
  }

  private void read(ResultSet rows, Check check) throws SQLException {
    try (rows) {
      while (rows.next()) {
        check.row(Math.toIntExact(number(rows, 1)), number(rows, 2));
      }
    }
    check.end(ledger.begun());
  }

  private static long number(ResultSet rows, int column) throws SQLException {
    long value = rows.getLong(column);
    return rows.wasNull() ? -1 : value;
  }

  private boolean hasSpilled() throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet last = statement.executeQuery("SELECT bytes_spilled FROM sys.last_query")) {
      return last.next() && last.getLong(1) > 0;
    }
  }

  private void reconnect() throws SQLException {
    connection.close();
    prepared.clear();
    hasForgotten = false;
    connection = DriverManager.getConnection(url);
  }

  /** An error is allowed only if this client, or a VACUUM meanwhile, gave cause for it. */
  private Optional<Event> excuse(Exception error, Manner manner, boolean vacuumed) {
    String state = state(error);
    // The thin client never sends a cancel. It fails by itself, without a state.
    boolean cancelled =
        state.equals("57014") || (served && "Statement canceled".equals(error.getMessage()));
    if (manner == Manner.CANCELLING && cancelled) {
      return Optional.of(Event.CANCELLED);
    }
    if (manner == Manner.LATE && state.equals("HYT00")) {
      return Optional.of(Event.TIMED_OUT);
    }
    boolean namesAFile = String.valueOf(error.getMessage()).contains("ledger/");
    return vacuumed && namesAFile && state.equals("58030")
        ? Optional.of(Event.LOST_A_FILE)
        : Optional.empty();
  }

  private static String state(Throwable error) {
    for (Throwable cause = error; cause != null; cause = cause.getCause()) {
      if (cause instanceof AvaticaClientRuntimeException remote) {
        return String.valueOf(remote.getSqlState());
      }
      if (cause instanceof SQLException failure
          && failure.getSQLState() != null
          && !failure.getSQLState().isEmpty()) {
        return failure.getSQLState();
      }
    }
    return "";
  }
}

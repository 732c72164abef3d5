package dev.inlay.jdbc.damage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Array;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Struct;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/**
 * Queries damaged copies of some files, and prints each outcome that is neither rows nor a clear
 * error. The arguments are the folder of sound files, an empty one, and a range of seeds.
 */
final class MutationRun {
  private static final int SECONDS_EACH = 5;

  private final Path lake;
  private final Connection connection;
  private final ExecutorService thread = Executors.newSingleThreadExecutor();
  private final List<Sample> samples = new ArrayList<>();
  private int answered;
  private int refused;

  private record Sample(Path copy, ParquetBytes bytes, List<String> queries) {}

  private MutationRun(Path lake, Connection connection) {
    this.lake = lake;
    this.connection = connection;
  }

  public static void main(String[] args) throws Exception {
    try (Connection connection = DriverManager.getConnection("jdbc:inlay:" + args[1]);
        Stream<Path> sound = Files.list(Path.of(args[0]))) {
      MutationRun run = new MutationRun(Path.of(args[1]), connection);
      for (Path file : sound.sorted().toList()) {
        run.addSample(file);
      }
      for (int seed = Integer.parseInt(args[2]); seed < Integer.parseInt(args[3]); seed++) {
        run.mutate(seed);
      }
      run.thread.shutdown();
      System.out.println(run.answered + " answered, " + run.refused + " refused");
    }
  }

  private void addSample(Path file) throws IOException, SQLException {
    Path copy = Files.copy(file, lake.resolve("t" + samples.size() + ".parquet"));
    String from = " FROM '" + copy.getFileName() + "'";
    String first;
    try (Statement statement = connection.createStatement()) {
      first = '"' + statement.executeQuery("SELECT *" + from).getMetaData().getColumnName(1) + '"';
    }
    List<String> queries =
        List.of(
            "SELECT *" + from,
            "SELECT *" + from + " WHERE " + first + " = 77",
            "SELECT count(*), min(" + first + "), max(" + first + ")" + from,
            "SELECT * FROM parquet_pages('" + copy.getFileName() + "')");
    samples.add(new Sample(copy, new ParquetBytes(Files.readAllBytes(file)), queries));
  }

  private void mutate(int seed) throws IOException, InterruptedException {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    Sample sample = samples.get(seed % samples.size());
    Mutation mutation = Mutation.values()[random.nextInt(Mutation.values().length)];
    Files.write(sample.copy, mutation.apply(sample.bytes, random));
    // Two versions of one size can be written within a tick of the clock.
    Files.setLastModifiedTime(sample.copy, FileTime.from(seed, TimeUnit.SECONDS));
    // A scan, and one of the others.
    for (int query : new int[] {random.nextInt(1, sample.queries.size()), 0}) {
      String sql = sample.queries.get(query);
      String label = "Seed " + seed + ", " + mutation + ", " + sql + ": ";
      try {
        thread.submit(() -> drain(sql)).get(SECONDS_EACH, TimeUnit.SECONDS);
        answered++;
      } catch (ExecutionException e) {
        refused++;
        if (!isClear(e.getCause(), sample)) {
          System.out.println(label + e.getCause());
        }
      } catch (TimeoutException e) {
        System.out.println(label + "no end");
        System.exit(1);
      }
    }
  }

  /** A column's name or type may have changed, and then it is the query that is at fault. */
  private static boolean isClear(Throwable failure, Sample sample) {
    return failure instanceof SQLException error
        && (error.getSQLState().startsWith("42")
            || (!error.getSQLState().equals("XX000")
                && error.getMessage().contains(sample.copy.getFileName().toString())));
  }

  private Void drain(String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      int columns = rows.getMetaData().getColumnCount();
      while (rows.next()) {
        for (int column = 1; column <= columns; column++) {
          open(rows.getObject(column));
        }
      }
    }
    return null;
  }

  private static void open(Object value) throws SQLException {
    Object[] parts = {};
    if (value instanceof Array array) {
      parts = (Object[]) array.getArray();
    } else if (value instanceof Struct struct) {
      parts = struct.getAttributes();
    }
    for (Object part : parts) {
      open(part);
    }
  }
}

package dev.inlay.benchmarks.soak;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a JVM holds between two rounds. Linux and {@code jcmd} tell it, so the JVM needs no agent.
 *
 * @param pooledThreads those of Inlay's pools, which have fixed bounds and shrink when idle
 */
public record Vitals(long heapBytes, long pooledThreads, long otherThreads, long handles) {
  /** A heap that a leak would soon fill. Soft references go at once, so they do not look live. */
  public static final List<String> JVM_FLAGS = List.of("-Xmx512m", "-XX:SoftRefLRUPolicyMSPerMB=0");

  private static final long HEAP_SLACK = 24 << 20;
  private static final long COUNT_SLACK = 12;
  private static final Pattern TOTAL_BYTES = Pattern.compile("(?m)^Total +\\d+ +(\\d+)");
  private static final Pattern POOLED = Pattern.compile("inlay-(compute|io|request)-");

  public static Vitals of(long pid) throws IOException {
    // The first collection finds the dropped results, and the histogram's own frees what they held.
    jcmd(pid, "GC.run");
    String histogram = jcmd(pid, "GC.class_histogram");
    Matcher total = TOTAL_BYTES.matcher(histogram);
    if (!total.find()) {
      throw new IOException("jcmd gave no histogram: " + histogram);
    }
    Path process = Path.of("/proc", Long.toString(pid));
    List<Path> threads = entries(process.resolve("task"));
    long pooled = threads.stream().filter(Vitals::isPooled).count();
    return new Vitals(
        Long.parseLong(total.group(1)),
        pooled,
        threads.size() - pooled,
        entries(process.resolve("fd")).size());
  }

  /** Fails if every sample of the last third lies well above all those of the first. */
  public static void requireLevel(List<Vitals> samples) {
    requireLevel(samples, "bytes of live heap", Vitals::heapBytes, HEAP_SLACK);
    requireLevel(samples, "threads", Vitals::otherThreads, COUNT_SLACK);
    requireLevel(samples, "open handles", Vitals::handles, COUNT_SLACK);
  }

  private static void requireLevel(
      List<Vitals> samples, String what, ToLongFunction<Vitals> figure, long slack) {
    int third = Math.max(1, samples.size() / 3);
    long early = samples.stream().limit(third).mapToLong(figure).max().orElseThrow();
    long late = samples.stream().skip(samples.size() - third).mapToLong(figure).min().orElseThrow();
    if (late > early + slack) {
      throw new SoakFailure("The " + what + " grew from " + early + " to " + late);
    }
  }

  private static boolean isPooled(Path thread) {
    try {
      return POOLED.matcher(Files.readString(thread.resolve("comm"))).lookingAt();
    } catch (IOException endedMeanwhile) {
      return false;
    }
  }

  private static List<Path> entries(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.toList();
    }
  }

  private static String jcmd(long pid, String command) throws IOException {
    Path tool = Path.of(System.getProperty("java.home"), "bin", "jcmd");
    Process process =
        new ProcessBuilder(tool.toString(), Long.toString(pid), command)
            .redirectErrorStream(true)
            .start();
    try (InputStream printed = process.getInputStream()) {
      return new String(printed.readAllBytes(), StandardCharsets.UTF_8);
    }
  }
}

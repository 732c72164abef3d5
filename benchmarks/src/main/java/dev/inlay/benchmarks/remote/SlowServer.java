package dev.inlay.benchmarks.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.inlay.benchmarks.data.Folders;
import dev.inlay.benchmarks.remote.Traffic.Request;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Serves one table, of fewer files than a page lists, as a public S3 bucket of any name. Each
 * answer waits out a latency. Bandwidth is not limited.
 */
public final class SlowServer implements AutoCloseable {
  private static final int BACKLOG = 1024;

  private final NavigableMap<String, Path> files = new ConcurrentSkipListMap<>();
  private final List<Request> requests = new ArrayList<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final String table;
  private final Duration latency;
  private final long tableBytes;
  private final HttpServer server;

  static {
    // Otherwise a short body waits 40 ms for the head before it to be acknowledged.
    System.setProperty("sun.net.httpserver.nodelay", "true");
  }

  public SlowServer(Path lake, String table, Duration latency) throws IOException {
    this.table = table;
    this.latency = latency;
    for (Path file : Folders.files(lake.resolve(table))) {
      files.put(Folders.key(lake, file), file);
    }
    tableBytes = files.values().stream().mapToLong(file -> file.toFile().length()).sum();
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), BACKLOG);
    server.createContext("/", this::serve);
    server.setExecutor(threads);
    server.start();
  }

  /** A URL for a bucket with a new name, of which the driver has cached nothing. */
  public String newUrl() {
    return "jdbc:inlay:s3://%s;s3.anonymous=true;s3.endpoint=http://127.0.0.1:%s"
        .formatted(UUID.randomUUID(), server.getAddress().getPort());
  }

  /** Also serves the files below a folder, which stands for the bucket. */
  public void add(Path folder) throws IOException {
    Folders.files(folder).forEach(file -> files.put(Folders.key(folder, file), file));
  }

  public String table() {
    return table;
  }

  public long tableBytes() {
    return tableBytes;
  }

  /** The requests since the last call. */
  public synchronized Traffic takeTraffic() {
    Traffic traffic = new Traffic(List.copyOf(requests));
    requests.clear();
    return traffic;
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }

  private void serve(HttpExchange exchange) throws IOException {
    long came = System.nanoTime();
    try (exchange) {
      String[] bucketAndKey = exchange.getRequestURI().getPath().substring(1).split("/", 2);
      String key = bucketAndKey.length == 1 ? null : bucketAndKey[1];
      Path file = key == null ? null : files.get(key);
      byte[] body = key == null ? list(exchange) : read(file, exchange);
      TimeUnit.NANOSECONDS.sleep(came + latency.toNanos() - System.nanoTime());
      synchronized (this) {
        requests.add(new Request(file == null ? null : key, body.length, came, System.nanoTime()));
      }
      exchange.sendResponseHeaders(key == null ? 200 : file == null ? 404 : 206, body.length);
      exchange.getResponseBody().write(body);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private byte[] list(HttpExchange exchange) throws IOException {
    Map<String, String> query = new HashMap<>();
    for (String parameter : exchange.getRequestURI().getRawQuery().split("&", -1)) {
      String[] pair = parameter.split("=", 2);
      query.put(pair[0], pair.length == 1 ? "" : URLDecoder.decode(pair[1], UTF_8));
    }
    String prefix = query.getOrDefault("prefix", "");
    Set<String> entries = new LinkedHashSet<>();
    for (var file : files.tailMap(query.getOrDefault("start-after", ""), false).entrySet()) {
      String key = file.getKey();
      if (key.startsWith(prefix)) {
        int slash = query.containsKey("delimiter") ? key.indexOf('/', prefix.length()) : -1;
        entries.add(
            slash < 0
                ? "<Contents><Key>%s</Key><Size>%s</Size><ETag>1</ETag></Contents>"
                    .formatted(URLEncoder.encode(key, UTF_8), Files.size(file.getValue()))
                : "<CommonPrefixes><Prefix>%s</Prefix></CommonPrefixes>"
                    .formatted(URLEncoder.encode(key.substring(0, slash + 1), UTF_8)));
      }
    }
    return "<ListBucketResult><EncodingType>url</EncodingType>%s</ListBucketResult>"
        .formatted(String.join("", entries))
        .getBytes(UTF_8);
  }

  private static byte[] read(@Nullable Path file, HttpExchange exchange) throws IOException {
    if (file == null) {
      return "<Error><Code>NoSuchKey</Code></Error>".getBytes(UTF_8);
    }
    String[] range = exchange.getRequestHeaders().getFirst("Range").split("[=-]", -1);
    long first = Long.parseLong(range[1]);
    byte[] bytes = new byte[Math.toIntExact(Long.parseLong(range[2]) - first + 1)];
    try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
      in.seek(first);
      in.readFully(bytes);
      exchange
          .getResponseHeaders()
          .add("Content-Range", "bytes " + first + "-" + range[2] + "/" + in.length());
    }
    return bytes;
  }
}

package dev.inlay.connector.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.rest.credentials.ImmutableCredential;
import org.apache.iceberg.rest.responses.LoadTableResponse;
import org.apache.iceberg.rest.responses.LoadTableResponseParser;

/**
 * A REST catalog on this machine, with the table {@code t} in the namespace {@code a.b}. It also
 * serves a folder as the S3 bucket {@code bucket}, to those who have the credentials that it vends.
 */
final class LocalCatalog implements AutoCloseable {
  private static final String TABLES = "/v1/shop%20one/namespaces/a%1Fb/tables";

  final List<String> requests = new CopyOnWriteArrayList<>();
  final AtomicInteger tokensGiven = new AtomicInteger();
  volatile String validToken = "given-token";
  private final HttpServer server;
  private final Supplier<TableMetadata> metadata;
  private final Path bucket;

  LocalCatalog(Supplier<TableMetadata> metadata, Path bucket) throws IOException {
    this.metadata = metadata;
    this.bucket = bucket;
    server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.createContext("/v1/", this::answerAsCatalog);
    server.createContext("/bucket", this::answerAsBucket);
    server.start();
  }

  String uri() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void answerAsCatalog(HttpExchange exchange) throws IOException {
    String target = exchange.getRequestURI().toString();
    String authorization = exchange.getRequestHeaders().getFirst("Authorization");
    if (target.equals("/v1/oauth/tokens")) {
      giveToken(exchange);
    } else if (!("Bearer " + validToken).equals(authorization)) {
      send(exchange, 401, "{'error':{'message':'Who is " + authorization + "?','code':401}}");
    } else if (target.equals("/v1/config?warehouse=s3%3A%2F%2Fw")) {
      send(exchange, 200, "{'defaults':{},'overrides':{'prefix':'shop%20one'}}");
    } else if (target.equals(TABLES)) {
      send(exchange, 200, "{'identifiers':[{'name':'gone'}],'next-page-token':'p 2'}");
    } else if (target.equals(TABLES + "?pageToken=p%202")) {
      send(exchange, 200, "{'identifiers':[{'name':'t'}],'next-page-token':null}");
    } else if (target.equals(TABLES + "/t")) {
      send(exchange, 200, LoadTableResponseParser.toJson(table()));
    } else {
      send(exchange, 404, "{'error':{'message':'No such thing','code':404}}");
    }
  }

  private void giveToken(HttpExchange exchange) throws IOException {
    String form = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    if (form.equals(
        "grant_type=client_credentials&client_id=me&client_secret=s%3Ae%26c&scope=catalog")) {
      validToken = "token-" + tokensGiven.incrementAndGet();
      send(exchange, 200, "{'access_token':'" + validToken + "','expires_in':3600}");
    } else {
      send(exchange, 400, "{'error':'invalid_client','error_description':'" + form + "'}");
    }
  }

  private LoadTableResponse table() {
    return LoadTableResponse.builder()
        .withTableMetadata(metadata.get())
        .addAllConfig(
            Map.of(
                "s3.endpoint", uri(), "s3.path-style-access", "true", "client.region", "eu-west-1"))
        .addCredential(vend("s3://bucket", "WRONG"))
        .addCredential(vend("s3://bucket/t", "VENDED"))
        .build();
  }

  private static ImmutableCredential vend(String prefix, String key) {
    return ImmutableCredential.builder()
        .prefix(prefix)
        .putConfig("s3.access-key-id", key)
        .putConfig("s3.secret-access-key", "secret")
        .putConfig("s3.session-token", "session-" + System.nanoTime())
        .build();
  }

  private void answerAsBucket(HttpExchange exchange) throws IOException {
    requests.add(exchange.getRequestURI().getPath());
    Path file = bucket.resolve(exchange.getRequestURI().getPath().replaceFirst("/bucket/?", ""));
    String range = exchange.getRequestHeaders().getFirst("Range");
    if (!String.valueOf(exchange.getRequestHeaders().getFirst("Authorization"))
        .contains("=VENDED/")) {
      send(exchange, 403, "<Error><Code>AccessDenied</Code></Error>");
    } else if (exchange.getRequestURI().getQuery() != null) {
      send(exchange, 200, "<ListBucketResult><IsTruncated>false</IsTruncated></ListBucketResult>");
    } else if (!Files.isRegularFile(file)) {
      send(exchange, 404, "");
    } else {
      byte[] bytes = Files.readAllBytes(file);
      exchange.getResponseHeaders().set("ETag", "\"1\"");
      if (range == null) {
        exchange.getResponseHeaders().set("Content-Length", "" + bytes.length);
        send(exchange, 200, "");
        return;
      }
      String[] ends = range.split("[=-]");
      int last = Math.min(Integer.parseInt(ends[2]), bytes.length - 1);
      exchange
          .getResponseHeaders()
          .set("Content-Range", "bytes %s-%s/%s".formatted(ends[1], last, bytes.length));
      send(exchange, 206, Arrays.copyOfRange(bytes, Integer.parseInt(ends[1]), last + 1));
    }
  }

  private static void send(HttpExchange exchange, int status, String body) throws IOException {
    send(exchange, status, body.replace('\'', '"').getBytes(UTF_8));
  }

  private static void send(HttpExchange exchange, int status, byte[] body) throws IOException {
    try (exchange) {
      exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
      exchange.getResponseBody().write(body);
    }
  }
}

package dev.inlay.console.serve;

import static java.net.HttpURLConnection.HTTP_BAD_METHOD;
import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_INTERNAL_ERROR;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_UNAUTHORIZED;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.inlay.console.serve.session.Sessions;
import dev.inlay.console.serve.wire.Failure;
import dev.inlay.console.serve.wire.Protocol;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.function.Consumer;

/** Decides whether an HTTP request may come in, and if so answers it. */
final class AvaticaHandler implements HttpHandler {
  private static final String ANONYMOUS = "";

  private final Endpoint endpoint;
  private final Sessions sessions;
  private final int maxRequestBytes;
  private final Consumer<String> log;

  AvaticaHandler(Endpoint endpoint, Sessions sessions, Consumer<String> log) {
    this.endpoint = endpoint;
    this.sessions = sessions;
    this.maxRequestBytes = sessions.limits().requestBytes();
    this.log = log;
  }

  @Override
  public void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      Headers headers = exchange.getRequestHeaders();
      Users users = endpoint.users();
      String user =
          users == null ? ANONYMOUS : users.authenticate(headers.getFirst("Authorization"));
      // A browser sends Origin with every POST, and would add a password that it remembers.
      if (headers.containsKey("Origin")) {
        refuse(exchange, HTTP_FORBIDDEN, "Web pages may not use this server");
      } else if (users == null
          && !endpoint.isLocalName(requireNonNullElse(headers.getFirst("Host"), ""))) {
        refuse(exchange, HTTP_FORBIDDEN, "Without authentication, the host must be localhost");
      } else if (!exchange.getRequestMethod().equals("POST")) {
        exchange.getResponseHeaders().set("Allow", "POST");
        refuse(exchange, HTTP_BAD_METHOD, "Connect with Avatica's thin JDBC client");
      } else if (user == null) {
        exchange
            .getResponseHeaders()
            .set("WWW-Authenticate", "Basic realm=\"Inlay\", charset=\"UTF-8\"");
        refuse(exchange, HTTP_UNAUTHORIZED, "The user or password is missing or wrong");
      } else {
        answer(exchange, user);
      }
    }
  }

  private void answer(HttpExchange exchange, String user) throws IOException {
    byte[] request = exchange.getRequestBody().readNBytes(maxRequestBytes + 1);
    Protocol spoken = Protocol.of(request);
    int status = HTTP_OK;
    byte[] response;
    try {
      response = respond(spoken, request, user);
    } catch (SQLException e) {
      // With any other status, the client would not read the error.
      status = HTTP_INTERNAL_ERROR;
      response = spoken.encode(Failure.toResponse(e));
    }
    deliver(exchange, status, spoken.contentType(), response);
  }

  /** A client that stops reading must not keep its frame, thread and socket for ever. */
  private void deliver(HttpExchange exchange, int status, String type, byte[] body)
      throws IOException {
    Deadline.within(sessions.limits().idle(), () -> send(exchange, status, type, body));
  }

  /** Turns every fault into an error, since a client that gets no answer asks again for ever. */
  private byte[] respond(Protocol spoken, byte[] request, String user) throws SQLException {
    if (request.length > maxRequestBytes) {
      throw Failure.PAST_LIMIT.because(
          "The request is over the limit of " + maxRequestBytes + " bytes");
    }
    if (!endpoint.accepts(spoken)) {
      throw Failure.PROTOCOL_VIOLATION.because(
          "This server needs serialization=" + endpoint.protocol() + " in the URL");
    }
    try {
      return spoken.encode(sessions.answer(user, spoken, spoken.decode(request)));
    } catch (OutOfMemoryError e) {
      throw Failure.OUT_OF_MEMORY.because("The server is out of memory", e);
    } catch (IOException | RuntimeException | Error e) {
      log.accept("A request failed: " + e);
      throw Failure.INTERNAL.because("The server failed on this request; see its log", e);
    }
  }

  private static void refuse(HttpExchange exchange, int status, String reason) throws IOException {
    byte[] body = (reason + "\n").getBytes(StandardCharsets.UTF_8);
    send(exchange, status, "text/plain; charset=utf-8", body);
  }

  private static void send(HttpExchange exchange, int status, String contentType, byte[] body)
      throws IOException {
    // A client reads no answer, not even a refusal, until it has sent everything.
    exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
    exchange.getResponseHeaders().set("Content-Type", contentType);
    if (exchange.getRequestMethod().equals("HEAD")) {
      exchange.sendResponseHeaders(status, -1);
    } else {
      exchange.sendResponseHeaders(status, body.length);
      exchange.getResponseBody().write(body);
    }
  }
}

package dev.inlay.connector.iceberg.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.inlay.connector.iceberg.storage.Failures;
import dev.inlay.connector.iceberg.storage.MetadataJson;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.Counter;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.http.HttpTransport;
import dev.inlay.lake.http.Response;
import dev.inlay.lake.remote.Payload;
import dev.inlay.lake.remote.Retries;
import dev.inlay.lake.storage.Secrets;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.util.JsonUtil;
import org.jspecify.annotations.Nullable;

/**
 * What a catalog answered. Requests go through Inlay's transport and not Iceberg's, so that they
 * are counted, stop with their statement, and leave no thread or pool to close.
 *
 * @param json missing if the body is none
 */
record RestAnswer(URI uri, int status, JsonNode json) {
  /** A GET, or a POST if there is a form. */
  static RestAnswer fetch(
      URI uri,
      Map<String, String> headers,
      @Nullable String form,
      Retries retries,
      QueryContext context) {
    return retries.run(
        uri.toString(),
        context,
        attempt -> {
          try (Response response =
              form == null
                  ? HttpTransport.get(uri, headers, attempt)
                  : HttpTransport.send("POST", uri, headers, Payload.of(form), attempt)) {
            response.failIfTransient();
            byte[] body = MetadataJson.drain(response, "The answer of " + uri);
            context.counters().add(Counter.BYTES_READ, body.length);
            return new RestAnswer(uri, response.status(), parse(body));
          }
        });
  }

  /** For a path, a query or a form. */
  static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  /** The body of a success. A failure gives the server's reason, without any of the secrets. */
  JsonNode require(List<String> secrets) {
    if (status == 200 && json.isObject()) {
      return json;
    }
    JsonNode error = json.path("error");
    String reason =
        error.isTextual()
            ? error.asText() + " " + json.path("error_description").asText()
            : error.path("message").asText(status == 200 ? "it is not a JSON object" : "");
    for (String secret : secrets) {
      if (!secret.isEmpty()) {
        reason = reason.replace(secret, "***").replace(encode(secret), "***");
      }
    }
    boolean isRefusal = isUnauthorized() || status == 403 || error.isTextual();
    throw new InlayException(
        isRefusal ? ErrorCode.ACCESS_DENIED : ErrorCode.IO,
        "The catalog answered %s to %s%s"
            .formatted(
                status,
                uri,
                reason.isBlank() ? "" : ": " + Failures.brief(Secrets.hide(reason.strip()))));
  }

  /** The protocol has 419 for a token that has expired. */
  boolean isUnauthorized() {
    return status == 401 || status == 419;
  }

  /** The parser's message is dropped, since it quotes the body. */
  private static JsonNode parse(byte[] body) throws IOException {
    try {
      return JsonUtil.mapper().readTree(body);
    } catch (JacksonException e) {
      return MissingNode.getInstance();
    }
  }
}

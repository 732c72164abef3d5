package dev.inlay.connector.iceberg.rest;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import java.net.URI;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A catalog's token: the one that is given, or one for OAuth2 client credentials. */
final class BearerTokens {
  private static final String SERVER = "oauth2-server-uri";
  private static final long USUAL_SECONDS = 3600;

  private final CatalogSettings settings;
  private volatile @Nullable Token token;

  private record Token(String text, Instant renewal) {}

  BearerTokens(CatalogSettings settings) {
    String given = settings.get(CatalogSettings.TOKEN);
    this.settings = settings;
    this.token = given == null ? null : new Token(given, Instant.MAX);
  }

  /** Null if the catalog is asked without one. Two statements may both fetch one, so none waits. */
  @Nullable String get(QueryContext context) {
    Token known = token;
    String credential = settings.get(CatalogSettings.CREDENTIAL);
    if (credential != null && (known == null || !Instant.now().isBefore(known.renewal()))) {
      known = fetch(credential, context);
      token = known;
    }
    return known == null ? null : known.text();
  }

  /** Drops a token that was refused. False if there is no way to get another. */
  boolean renew() {
    if (settings.get(CatalogSettings.CREDENTIAL) == null) {
      return false;
    }
    token = null;
    return true;
  }

  private Token fetch(String credential, QueryContext context) {
    int colon = credential.indexOf(':');
    Map<String, @Nullable String> fields = new LinkedHashMap<>();
    fields.put("grant_type", "client_credentials");
    fields.put("client_id", colon < 0 ? null : credential.substring(0, colon));
    fields.put("client_secret", credential.substring(colon + 1));
    fields.put("scope", requireNonNullElse(settings.get("scope"), "catalog"));
    fields.put("audience", settings.get("audience"));
    fields.put("resource", settings.get("resource"));
    StringJoiner form = new StringJoiner("&");
    fields.forEach(
        (name, value) -> {
          if (value != null) {
            form.add(name + "=" + RestAnswer.encode(value));
          }
        });
    Map<String, String> headers = settings.headers();
    headers.put("Content-Type", "application/x-www-form-urlencoded");
    URI server =
        settings.get(SERVER) == null
            ? URI.create(settings.uri() + "/v1/oauth/tokens")
            : settings.url(SERVER);
    JsonNode answer =
        RestAnswer.fetch(server, headers, form.toString(), settings.retries(), context)
            .require(settings.secrets());
    if (!answer.path("access_token").isTextual()) {
      throw new InlayException(ErrorCode.ACCESS_DENIED, server + " gave no access token");
    }
    long seconds = Math.min(answer.path("expires_in").asLong(USUAL_SECONDS), Integer.MAX_VALUE);
    return new Token(
        answer.path("access_token").asText(), Instant.now().plusSeconds(seconds * 9 / 10));
  }
}

package dev.inlay.connector.iceberg.rest;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The reading calls of Iceberg's REST protocol. Connections with equal settings share one. */
public final class RestCatalog {
  private static final Cache<CatalogSettings, RestCatalog> OPEN =
      Caffeine.newBuilder()
          .maximumSize(100)
          .expireAfterWrite(Duration.ofHours(1))
          .executor(Runnable::run)
          .build();

  private final CatalogSettings own;
  private final BearerTokens tokens;
  private volatile @Nullable CatalogSettings agreed;

  private RestCatalog(CatalogSettings own) {
    this.own = own;
    this.tokens = new BearerTokens(own);
  }

  public static RestCatalog of(CatalogSettings settings) {
    return OPEN.get(settings, RestCatalog::new);
  }

  /** The user's settings together with the server's, which are asked for once. */
  public CatalogSettings settings(QueryContext context) {
    CatalogSettings known = agreed;
    if (known == null) {
      String warehouse = own.get("warehouse");
      String query = warehouse == null ? "" : "?warehouse=" + RestAnswer.encode(warehouse);
      JsonNode config = requireNonNull(get(own, "config" + query, false, context));
      known = own.between(texts(config.path("defaults")), texts(config.path("overrides")));
      agreed = known;
    }
    return known;
  }

  public List<String> tables(List<String> namespace, QueryContext context) {
    CatalogSettings settings = settings(context);
    List<String> names = new ArrayList<>();
    Set<String> pages = new HashSet<>();
    String page = "";
    do {
      String query = page.isEmpty() ? "" : "?pageToken=" + RestAnswer.encode(page);
      JsonNode answer = get(settings, tablesOf(settings, namespace) + query, true, context);
      if (answer == null) {
        throw new InlayException(
            ErrorCode.BAD_MODEL, own + " has no namespace " + String.join(".", namespace));
      }
      answer.path("identifiers").forEach(table -> names.add(table.path("name").asText()));
      page = answer.path("next-page-token").asText("");
      if (!pages.add(page)) {
        throw new InlayException(ErrorCode.IO, own + " gives the same page of tables again");
      }
    } while (!page.isEmpty());
    return names;
  }

  /** A table's metadata, and the settings for reading its files. */
  public JsonNode load(List<String> name, QueryContext context) {
    CatalogSettings settings = settings(context);
    int last = name.size() - 1;
    String path =
        tablesOf(settings, name.subList(0, last)) + "/" + RestAnswer.encode(name.get(last));
    JsonNode answer = get(settings, path, true, context);
    if (answer == null) {
      throw new InlayException(
          ErrorCode.UNKNOWN_TABLE, own + " has no table " + String.join(".", name));
    }
    return answer;
  }

  /** The members of a JSON object that have a value. */
  public static Map<String, String> texts(JsonNode object) {
    return object.properties().stream()
        .filter(member -> !member.getValue().isNull())
        .collect(Collectors.toMap(Map.Entry::getKey, member -> member.getValue().asText()));
  }

  private static String tablesOf(CatalogSettings settings, List<String> namespace) {
    String prefix = settings.get("prefix");
    String separator = requireNonNullElse(settings.get("namespace-separator"), "%1F");
    return (prefix == null || prefix.isEmpty() ? "" : inPath(prefix) + "/")
        + "namespaces/"
        + namespace.stream().map(RestAnswer::encode).collect(Collectors.joining(inPath(separator)))
        + "/tables";
  }

  /** Servers give these with their escapes, or without. */
  private static String inPath(String text) {
    return RestAnswer.encode(text).replace("%2F", "/").replaceAll("%25(\\p{XDigit}{2})", "%$1");
  }

  /** Null for what may be absent, and is. */
  private @Nullable JsonNode get(
      CatalogSettings settings, String path, boolean mayBeAbsent, QueryContext context) {
    URI uri = URI.create(settings.uri() + "/v1/" + path);
    Map<String, String> headers = settings.headers();
    headers.put("Accept", "application/json");
    headers.putIfAbsent("X-Iceberg-Access-Delegation", "vended-credentials");
    List<String> secrets = settings.secrets();
    for (boolean isFirst = true; ; isFirst = false) {
      String token = tokens.get(context);
      if (token != null) {
        headers.put("Authorization", "Bearer " + token);
        secrets.add(token);
      }
      RestAnswer answer = RestAnswer.fetch(uri, headers, null, settings.retries(), context);
      if (!(isFirst && answer.isUnauthorized() && tokens.renew())) {
        return mayBeAbsent && answer.status() == 404 ? null : answer.require(secrets);
      }
    }
  }
}

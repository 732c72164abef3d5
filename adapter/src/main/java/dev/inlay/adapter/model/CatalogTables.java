package dev.inlay.adapter.model;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.catalog.LakeOptions;
import dev.inlay.lake.catalog.LakeTable;
import dev.inlay.lake.catalog.ManagedTables;
import dev.inlay.lake.catalog.TableName;
import dev.inlay.lake.managed.ManagedTable;
import dev.inlay.lake.managed.TableFormat;
import dev.inlay.lake.managed.TableVersion;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tables in one namespace of an Iceberg REST catalog, which is first asked when one is used.
 */
final class CatalogTables {
  private static final String TYPE = "iceberg-rest";
  private static final String HEADER = "header.";
  private static final List<String> SECRETS = List.of("token", "credential");

  /** Iceberg has many more, among which some name a class to load. */
  private static final List<String> KEYS =
      List.of(
          "type",
          "uri",
          "warehouse",
          "prefix",
          "token",
          "credential",
          "oauth2-server-uri",
          "scope",
          "audience",
          "resource",
          "rest.client.socket-timeout-ms");

  private final Map<String, String> properties = new HashMap<>();
  private final List<String> namespace;
  private final LakeOptions options;
  private final Place place;

  /** By each spelling that has been asked for. */
  private final Map<String, LakeTable> loaded = new ConcurrentHashMap<>();

  CatalogTables(Node catalog, Node namespace, LakeOptions options) {
    catalog
        .members()
        .forEach(
            (key, member) -> {
              if (!KEYS.contains(key) && !key.startsWith(HEADER)) {
                throw member.unknown("key", key, KEYS);
              }
              if (!(member.value() instanceof String text)) {
                throw member.place().mistake("Expected text");
              }
              properties.put(key, text);
            });
    catalog.required("type").oneOf("type", List.of(TYPE));
    properties.remove("type");
    Node uri = catalog.required("uri");
    if (!uri.name().matches("(?is)https?://.+")) {
      throw uri.place().mistake("Expected a URL that starts with https:// or http://");
    }
    this.namespace =
        namespace.isList()
            ? namespace.items().stream().map(Node::name).toList()
            : List.of(namespace.name().split("\\.", -1));
    if (this.namespace.isEmpty() || this.namespace.contains("")) {
      throw namespace.place().mistake("A namespace needs a name at each of its levels");
    }
    this.options = options;
    this.place = catalog.place();
  }

  static boolean namesSecret(@Nullable String key) {
    return key != null && (SECRETS.contains(key) || key.startsWith(HEADER));
  }

  List<String> names(QueryContext context) {
    return place.blaming(() -> format().tables(Map.copyOf(properties), namespace, context));
  }

  /** The table with this name, or null. An exact spelling wins, and then any case will do. */
  @Nullable LakeTable table(String spelling, QueryContext context) {
    LakeTable table = loaded.get(spelling);
    if (table == null) {
      table =
          names(context).stream()
              .filter(spelling::equalsIgnoreCase)
              .min(Comparator.comparing(name -> !name.equals(spelling)))
              .map(name -> place.blaming(() -> load(name, context)))
              .orElse(null);
      if (table != null) {
        loaded.put(spelling, table);
      }
    }
    return table;
  }

  void refresh() {
    loaded.clear();
  }

  void refresh(String name) {
    loaded.keySet().removeIf(name::equalsIgnoreCase);
  }

  private LakeTable load(String name, QueryContext context) {
    List<String> levels = Stream.concat(namespace.stream(), Stream.of(name)).toList();
    ManagedTable table = format().open(Map.copyOf(properties), levels, options.storage());
    return ManagedTables.load(
        new TableName(TableName.MAIN, name), table, TableVersion.LATEST, options, context);
  }

  private static TableFormat format() {
    return TableFormat.named("iceberg", "A catalog of the type " + TYPE);
  }
}

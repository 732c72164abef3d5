package dev.inlay.connector.iceberg;

import com.fasterxml.jackson.databind.JsonNode;
import dev.inlay.connector.iceberg.rest.CatalogSettings;
import dev.inlay.connector.iceberg.rest.RestCatalog;
import dev.inlay.connector.iceberg.storage.Failures;
import dev.inlay.connector.iceberg.storage.MetadataJson;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.storage.StorageOptions;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.TableMetadata;

/** A table of a REST catalog, which is asked for its metadata by each execution. */
record CatalogTable(CatalogSettings catalog, List<String> name, StorageOptions storage)
    implements IcebergTable {
  @Override
  public TableState load(QueryContext context) {
    String shown = String.join(".", name);
    RestCatalog server = RestCatalog.of(catalog);
    JsonNode answer = server.load(name, context);
    CatalogSettings settings =
        server.settings(context).between(Map.of(), RestCatalog.texts(answer.path("config")));
    if ("server".equalsIgnoreCase(settings.get("scan-planning-mode"))) {
      throw Failures.unsupported(shown, "scan planning on the server");
    }
    TableMetadata metadata =
        Failures.parsing(
            "The catalog's answer for " + shown,
            () -> MetadataJson.parse(shown, answer.path("metadata")));
    CatalogPaths paths =
        new CatalogPaths(this, metadata.location(), settings, answer.path("storage-credentials"));
    return new TableState(shown, metadata, paths.root(), paths);
  }
}

package dev.inlay.adapter.model;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.catalog.Lake;
import dev.inlay.lake.catalog.LakeOptions;
import dev.inlay.lake.catalog.TableName;
import dev.inlay.lake.storage.Entry;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.storage.address.Address;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The schemas that a connection shows.
 *
 * @param defaultSchema the one of them in which a bare name is looked up
 */
public record Model(List<Schema> schemas, Schema defaultSchema) {
  private static final String PREFIX = "model=";
  private static final String EXTENSION = ".json";

  /** A schema's tables and views. Folders of tables among the former are schemas below it. */
  public record Schema(String name, SchemaTables tables, List<ViewDefinition> views) {}

  /**
   * A view as it was written.
   *
   * @param path the schema in which its names are looked up first
   * @param place of its SQL
   */
  public record ViewDefinition(String name, String sql, String path, Place place) {}

  /**
   * Opens {@code model=FILE} or a file {@code *.json}. Any other location is a lake, and stands for
   * a model with that as its one schema.
   */
  public static Model open(String location, LakeOptions options, QueryContext context) {
    String stripped = location.strip();
    if (stripped.regionMatches(true, 0, PREFIX, 0, PREFIX.length())) {
      return ModelReader.read(
          locate(stripped.substring(PREFIX.length()).strip(), options, context), options, context);
    }
    if (Address.of(location, options.storage()).path().toLowerCase(Locale.ROOT).endsWith(EXTENSION)
        && locate(location, options, context) instanceof StoredFile file) {
      return ModelReader.read(file, options, context);
    }
    SchemaTables tables =
        new SchemaTables(Lake.open(location, options, context), null, List.of(), true);
    Schema main = new Schema(TableName.MAIN, tables, List.of());
    return new Model(List.of(main), main);
  }

  /** What is left of a dotted path below a schema: empty for the schema itself, null if outside. */
  public static @Nullable String below(String schema, String path) {
    if (!path.regionMatches(true, 0, schema, 0, schema.length())) {
      return null;
    }
    String rest = path.substring(schema.length());
    return rest.isEmpty() ? rest : rest.startsWith(".") ? rest.substring(1) : null;
  }

  private static Entry locate(String location, LakeOptions options, QueryContext context) {
    if (location.isEmpty() || location.startsWith("inline:")) {
      throw new InlayException(
          ErrorCode.BAD_LOCATION, "A model must be a file, as in model=/data/model.json");
    }
    return Address.of(location, options.storage()).require(context);
  }
}

package dev.inlay.adapter.model;

import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.lake.catalog.Lake;
import dev.inlay.lake.catalog.LakeOptions;
import dev.inlay.lake.format.FileFormat;
import dev.inlay.lake.format.FileFormats;
import dev.inlay.lake.format.FormatChoice;
import dev.inlay.lake.index.IndexOptions;
import dev.inlay.lake.layout.folder.Declaration;
import dev.inlay.lake.storage.RemotePaths;
import dev.inlay.lake.storage.StorageKey;
import dev.inlay.lake.storage.StorageOptions;
import dev.inlay.planner.dialect.syntax.TypeNames;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.calcite.model.JsonTable;
import org.jspecify.annotations.Nullable;

/**
 * Reads the operand of one of Inlay's schemas: any of a directory, a catalog and tables that are
 * spelled out.
 */
public final class SchemaOperand {
  private static final List<String> KEYS =
      Stream.concat(
              Stream.of(
                  "directory",
                  "catalog",
                  "namespace",
                  "tables",
                  "pushdown",
                  "schema_files",
                  "index_dir",
                  "index_max_selectivity"),
              Stream.of(StorageKey.values()).map(StorageKey::toString))
          .toList();
  private static final Set<StorageKey> LOCAL_KEYS =
      Set.of(StorageKey.S3_ENDPOINT, StorageKey.GCS_ENDPOINT, StorageKey.GCS_CREDENTIALS_FILE);
  private static final List<String> TABLE_KEYS =
      List.of("name", "path", "layout", "keys", "format", "options", "sortedBy");
  private static final List<String> LAYOUTS = List.of("flat", "hive", "dated");

  /** From the root, from a drive, or a URI. */
  private static final Pattern ABSOLUTE =
      Pattern.compile("/|\\\\|[A-Za-z]:[/\\\\]|(?i:file):|[A-Za-z][A-Za-z0-9+.-]+://");

  private final @Nullable String base;
  private final LakeOptions options;
  private final BiFunction<String, LakeOptions, Lake> lakes;

  /** Paths are relative to {@code base}, or without one to the working directory. */
  SchemaOperand(@Nullable String base, LakeOptions options, QueryContext context) {
    this(base, options, (location, own) -> Lake.open(location, own, context));
  }

  /** {@code lakes} opens a directory, which is all that reading an operand asks of storage. */
  SchemaOperand(
      @Nullable String base, LakeOptions options, BiFunction<String, LakeOptions, Lake> lakes) {
    this.base = base;
    this.options = options;
    this.lakes = lakes;
  }

  /** The tables of an operand as Calcite hands it to a schema factory. */
  public static SchemaTables open(Map<String, Object> operand, @Nullable Path baseDirectory) {

    // Calcite adds these two keys. Where there is no third, it adds the schema's views as that.
    Map<String, Object> written = new LinkedHashMap<>(operand);
    Object model = written.remove("modelUri");
    written.remove("baseDirectory");
    if (written.get("tables") instanceof List<?> tables) {
      written.put("tables", tables.stream().filter(each -> !(each instanceof JsonTable)).toList());
    }
    String file = model instanceof String uri && !uri.startsWith("inline:") ? uri : "The schema";
    return new SchemaOperand(
            baseDirectory == null ? null : baseDirectory.toAbsolutePath().toString(),
            LakeOptions.DEFAULTS,
            QueryContext.unlimited(1))
        .read(
            Node.of(written, new Place(file, "operand", 0)),
            List.of(),
            new TreeSet<>(String.CASE_INSENSITIVE_ORDER));
  }

  /** An operand's tables and some more, whose names are all added to those taken. */
  SchemaTables read(@Nullable Node operand, List<Node> more, Set<String> taken) {
    List<Node> tables = new ArrayList<>();
    Node directory = null;
    Node pushdown = null;
    CatalogTables catalog = null;
    SchemaOperand reader = this;
    if (operand != null) {
      operand.allowOnly(KEYS);
      pushdown = operand.optional("pushdown");
      Node schemaFiles = operand.optional("schema_files");
      LakeOptions own = options.withStorage(storage(operand)).withIndex(index(operand));
      reader =
          new SchemaOperand(
              base, schemaFiles == null ? own : own.withSchemaFiles(schemaFiles.count()), lakes);
      tables.addAll(operand.items("tables"));
      if (operand.optional("catalog") != null || operand.optional("namespace") != null) {
        catalog =
            new CatalogTables(
                operand.required("catalog"), operand.required("namespace"), reader.options);
      }
      directory =
          tables.isEmpty() && more.isEmpty() && catalog == null
              ? operand.required("directory")
              : operand.optional("directory");
    }
    tables.addAll(more);
    List<DeclaredTable> declared = new ArrayList<>();
    for (Node table : tables) {
      declared.add(reader.table(table, directory, taken));
    }

    return new SchemaTables(
        directory == null ? null : reader.lake(directory),
        catalog,
        declared,
        pushdown == null || pushdown.truth());
  }

  private IndexOptions index(Node operand) {
    Node folder = operand.optional("index_dir");
    Node share = operand.optional("index_max_selectivity");
    // Whoever serves a model must not choose where this machine writes.
    if (folder != null
        && base != null
        && RemotePaths.scheme(base) != null
        && RemotePaths.scheme(location(folder)) == null) {
      throw folder
          .place()
          .mistake("A remote model cannot set a local index_dir. Put it in the URL");
    }
    return new IndexOptions(
        folder == null ? options.index().folder() : location(folder),
        share == null ? options.index().maxSelectivity() : share.share());
  }

  /** The operand's storage keys win over the connection's, and its secrets replace them all. */
  private StorageOptions storage(Node operand) {
    Map<StorageKey, String> own = new EnumMap<>(StorageKey.class);
    for (StorageKey key : StorageKey.values()) {
      Node node = operand.optional(key.toString());
      if (node != null) {
        own.put(key, storageValue(key, node));
      }
    }
    Map<StorageKey, String> all = new HashMap<>(options.storage().values());
    if (own.keySet().stream().anyMatch(StorageKey::isSecret)) {
      all.keySet().removeIf(StorageKey::isSecret);
    }
    all.putAll(own);
    return new StorageOptions(all);
  }

  private String storageValue(StorageKey key, Node node) {
    // Whoever serves a model must not choose where this machine's credentials are sent.
    if (base != null && RemotePaths.scheme(base) != null && LOCAL_KEYS.contains(key)) {
      throw node.place().mistake("A remote model cannot set " + key + ". Put it in the URL");
    }
    if (key.isSecret() && !(node.value() instanceof String)) {
      throw node.place().mistake("Expected text");
    }
    if (key.kind() == StorageKey.Kind.FLAG) {
      return Boolean.toString(node.truth());
    }
    return key == StorageKey.GCS_CREDENTIALS_FILE && !node.name().startsWith("{")
        ? location(node)
        : node.name();
  }

  private Lake lake(Node directory) {
    String location = location(directory);
    return directory.place().blaming(() -> lakes.apply(location, options));
  }

  private DeclaredTable table(Node table, @Nullable Node directory, Set<String> taken) {
    table.allowOnly(TABLE_KEYS);
    String name = table.uniqueName(taken);
    Declaration declaration = declaration(table);
    if (directory != null && table.optional("path") == null) {
      return new DeclaredTable(
          name, location(directory) + "/" + name, declaration, options, table.place());
    }
    Node path = table.required("path");
    return new DeclaredTable(name, location(path), declaration, options, path.place());
  }

  private static Declaration declaration(Node table) {
    Node layout = table.optional("layout");
    Declaration.Style style =
        layout == null
            ? Declaration.Style.DETECTED
            : Declaration.Style.valueOf(layout.oneOf("layout", LAYOUTS).toUpperCase(Locale.ROOT));
    Node types = table.optional("keys");
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    List<Field> keys = new ArrayList<>();
    if (types != null) {
      types
          .members()
          .forEach(
              (name, type) -> {
                if (style == Declaration.Style.FLAT) {
                  throw types.place().mistake("A flat table has no keys");
                } else if (!names.add(name)) {
                  throw type.place().mistake("The key '" + name + "' is given twice");
                }
                keys.add(new Field(name, keyType(type)));
              });
    }
    return new Declaration(style, List.copyOf(keys), format(table));
  }

  /** Options without a format are for the one that the path ends in. */
  private static @Nullable FormatChoice format(Node table) {
    Node format = table.optional("format");
    Node options = table.optional("options");
    Node sortedBy = table.optional("sortedBy");
    if (format == null && options == null && sortedBy == null) {
      return null;
    }
    FileFormats formats = new FileFormats(Lake.FORMATS);
    Node path = table.optional("path");
    FileFormat implied = format != null || path == null ? null : formats.byName(path.name());
    String name =
        implied == null ? table.required("format").name().strip() : implied.extensions().get(0);
    Map<String, Object> given =
        new LinkedHashMap<>(options == null ? Map.of() : options.plainMembers());
    if (sortedBy != null && given.put("sorted_by", sortedBy.name()) != null) {
      throw sortedBy.place().mistake("Give sortedBy or the option sorted_by, not both");
    }
    FormatChoice choice = new FormatChoice(name, given);
    Node blamed = Objects.requireNonNullElse(format, table);
    try {
      formats.choose(new FormatChoice(name, Map.of()));
      blamed = Objects.requireNonNullElse(options, table);
      formats.choose(choice);
    } catch (InlayException e) {
      throw blamed.place().mistake(e.getMessage());
    }
    return choice;
  }

  private static DataType keyType(Node node) {
    DataType type;
    String spelling = node.text();
    try {
      type = TypeNames.parse(spelling);
    } catch (InlayException e) {
      throw node.place().mistake(e.getMessage());
    }
    if (type instanceof TimestampType timestamp && timestamp.zoned()) {
      throw node.place().mistake("A key cannot have a time zone. Use TIMESTAMP");
    }
    return type;
  }

  private String location(Node node) {
    String path = node.name();
    return base == null || ABSOLUTE.matcher(path).lookingAt() ? path : base + "/" + path;
  }
}

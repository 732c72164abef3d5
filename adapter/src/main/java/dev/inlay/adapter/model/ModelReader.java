package dev.inlay.adapter.model;

import dev.inlay.adapter.model.Model.Schema;
import dev.inlay.adapter.model.Model.ViewDefinition;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.catalog.LakeOptions;
import dev.inlay.lake.storage.Entry;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.StoredFile;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Reads the part of Calcite's model format that needs no class loaded, and refuses the rest. */
final class ModelReader {
  private static final String VERSION = "1.0";
  private static final String SCHEMA_FACTORY = "dev.inlay.adapter.InlaySchemaFactory";
  private static final int MAX_BYTES = 16 << 20;

  private static final List<String> MODEL_KEYS =
      List.of("version", "defaultSchema", "schemas", "types");

  /** Calcite's {@code path}, {@code cache} and {@code autoLattice} have nothing to change here. */
  private static final List<String> SCHEMA_KEYS =
      List.of(
          "name",
          "type",
          "factory",
          "operand",
          "tables",
          "path",
          "cache",
          "autoLattice",
          "functions",
          "lattices",
          "materializations",
          "types");

  private static final List<String> REFUSED_LISTS =
      List.of("functions", "lattices", "materializations", "types");
  private static final List<String> VIEW_KEYS =
      List.of("name", "type", "sql", "path", "modifiable");

  private final SchemaOperand operands;
  private final Set<String> schemaNames = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

  private ModelReader(SchemaOperand operands) {
    this.operands = operands;
  }

  static Model read(Entry entry, LakeOptions options, QueryContext context) {
    if (!(entry instanceof StoredFile file) || file.size() > MAX_BYTES) {
      throw new InlayException(
          ErrorCode.BAD_MODEL,
          entry.path() + " is not a model, which is a JSON file of up to 16 MiB");
    }
    byte[] bytes = new byte[(int) file.size()];
    try (RangeReader reader = file.open(context)) {
      reader.read(0, bytes, 0, bytes.length);
    }
    String folder = file.storage().locationOf(file.parent()).replaceFirst("/$", "");
    return read(Json.read(bytes, file.path()), new SchemaOperand(folder, options, context));
  }

  static Model read(Node root, SchemaOperand operands) {
    return new ModelReader(operands).model(root);
  }

  private Model model(Node root) {
    // A later version may have other keys, so its number is the better complaint.
    Node version = root.optional("version");
    if (version != null
        && !VERSION.equals(
            version.value() instanceof Number number
                ? Double.toString(number.doubleValue())
                : version.text())) {
      throw version.place().mistake("Inlay reads version " + VERSION + ", not " + version.value());
    }
    root.allowOnly(MODEL_KEYS);
    root.required("version");
    refuseLists(root);
    Node list = root.required("schemas");
    if (list.items().isEmpty()) {
      throw list.place().mistake("A model needs a schema");
    }
    for (Node schema : list.items()) {
      checkKind(schema);
      if (schema.uniqueName(schemaNames).equalsIgnoreCase("sys")) {
        throw schema.required("name").place().mistake("The schema 'sys' is Inlay's own");
      }
    }
    List<Schema> schemas = list.items().stream().map(this::schema).toList();
    Node wanted = root.optional("defaultSchema");
    if (wanted == null) {
      return new Model(schemas, schemas.get(0));
    }
    return new Model(
        schemas,
        schemas.stream()
            .filter(schema -> schema.name().equalsIgnoreCase(wanted.text()))
            .findFirst()
            .orElseThrow(() -> wanted.unknown("schema", wanted.text(), schemaNames)));
  }

  private static void checkKind(Node schema) {
    Node type = schema.optional("type");
    if (type != null && type.text().equalsIgnoreCase("jdbc")) {
      throw refused(type, "a jdbc schema");
    }
    schema.allowOnly(SCHEMA_KEYS);
    refuseLists(schema);
    boolean custom = type != null && type.oneOf("type", List.of("custom", "map")).equals("custom");
    Node factory = custom ? schema.required("factory") : schema.optional("factory");
    if (factory != null) {
      requireOwn(factory);
    }
  }

  private Schema schema(Node schema) {
    String name = schema.required("name").text();
    Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    List<Node> tables = new ArrayList<>();
    List<Node> views = new ArrayList<>();
    for (Node entry : schema.items("tables")) {
      (isView(entry) ? views : tables).add(entry);
    }
    Node operand =
        schema.optional("factory") != null && tables.isEmpty()
            ? schema.required("operand")
            : schema.optional("operand");
    tables.replaceAll(ModelReader::asOperandTable);
    SchemaTables stored = operands.read(operand, tables, taken);
    return new Schema(name, stored, views.stream().map(view -> view(view, name, taken)).toList());
  }

  private static boolean isView(Node entry) {
    Node type = entry.optional("type");
    return type == null
        ? entry.optional("sql") != null
        : type.oneOf("type", List.of("view", "custom", "table")).equals("view");
  }

  /** Calcite keeps a table's settings in an operand of its own. They may also stand beside it. */
  private static Node asOperandTable(Node entry) {
    Map<String, Node> members = new LinkedHashMap<>(entry.members());
    Node factory = entry.optional("factory");
    if (factory != null) {
      requireOwn(factory);
    }
    members.keySet().removeAll(List.of("type", "factory", "operand"));
    Node operand = entry.optional("operand");
    if (operand != null) {
      operand
          .members()
          .forEach(
              (key, member) -> {
                if (members.put(key, member) != null) {
                  throw member.place().mistake("The key '" + key + "' is given twice");
                }
              });
    }
    return new Node(new Node.Members(members), entry.place());
  }

  private ViewDefinition view(Node view, String schema, Set<String> taken) {
    view.allowOnly(VIEW_KEYS);
    Node modifiable = view.optional("modifiable");
    if (modifiable != null && !Boolean.FALSE.equals(modifiable.value())) {
      throw refused(modifiable, "a modifiable view");
    }
    Node sql = view.required("sql");
    Node path = view.optional("path");
    return new ViewDefinition(
        view.uniqueName(taken),
        joined(sql, "\n"),
        path == null ? schema : knownPath(path),
        sql.place());
  }

  /** A path starts at a schema of the model, and may go on into its folders. */
  private String knownPath(Node path) {
    String joined = joined(path, ".");
    if (!joined.isEmpty()
        && schemaNames.stream().noneMatch(name -> Model.below(name, joined) != null)) {
      throw path.unknown("schema", joined, schemaNames);
    }
    return joined;
  }

  private static String joined(Node node, String separator) {
    return node.isList()
        ? node.items().stream().map(Node::text).collect(Collectors.joining(separator))
        : node.text();
  }

  private static void refuseLists(Node owner) {
    for (String key : REFUSED_LISTS) {
      if (!owner.items(key).isEmpty()) {
        throw refused(owner.required(key), key);
      }
    }
  }

  /** The name is only compared. Calcite lets it end in a static field. */
  private static void requireOwn(Node factory) {
    String name = factory.text();
    if (!name.equals(SCHEMA_FACTORY) && !name.equals(SCHEMA_FACTORY + "#INSTANCE")) {
      throw factory
          .place()
          .mistake(
              "Inlay loads no class, and knows no factory but "
                  + SCHEMA_FACTORY
                  + ", not '"
                  + name
                  + "'");
    }
  }

  private static InlayException refused(Node node, String what) {
    return node.place()
        .mistake("A model for jdbc:inlay: holds Inlay's schemas and views, not " + what);
  }
}

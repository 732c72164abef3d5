package dev.inlay.connector.delta;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Locale;
import java.util.Properties;
import java.util.stream.Stream;

/**
 * Writes a table as Delta's protocol describes it. JSON has single quotes, and DuckDB writes
 * Parquet.
 */
final class TestTable {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String CHECKPOINT_COLUMNS =
      """
      {protocol: 'STRUCT(minReaderVersion INT, minWriterVersion INT, readerFeatures TEXT[], writerFeatures TEXT[])',
       metaData: 'STRUCT(id TEXT, format STRUCT(provider TEXT), schemaString TEXT, partitionColumns TEXT[], configuration MAP(TEXT, TEXT))',
       sidecar: 'STRUCT(path TEXT, sizeInBytes BIGINT, modificationTime BIGINT)',
       remove: 'STRUCT(path TEXT)',
       add: 'STRUCT(path TEXT, partitionValues MAP(TEXT, TEXT), size BIGINT, modificationTime BIGINT, dataChange BOOL, stats TEXT,
         stats_parsed STRUCT(numRecords BIGINT, minValues STRUCT(id BIGINT), maxValues STRUCT(id BIGINT)),
         deletionVector STRUCT(storageType TEXT, pathOrInlineDv TEXT, "offset" INT, sizeInBytes INT, cardinality BIGINT))'}""";

  private static Connection duckdb;

  final Path root;
  private int version;
  private long clock;

  TestTable(Path root) throws IOException {
    this.root = root;
    Files.createDirectories(root.resolve("_delta_log"));
  }

  static ObjectNode json(String text) {
    try {
      return (ObjectNode) JSON.readTree(text.replace('\'', '"'));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static ObjectNode protocol(String... features) {
    String list = Stream.of(features).map(name -> "'" + name + "'").toList().toString();
    return json(
        "{'protocol':{'minReaderVersion':3,'minWriterVersion':7,'readerFeatures':%s,'writerFeatures':%1$s}}"
            .formatted(list));
  }

  /** A type is a name, or JSON. */
  static String field(String name, String type, String metadata) {
    return "{'name':'%s','type':%s,'nullable':true,'metadata':{%s}}"
        .formatted(name, type.startsWith("{") ? type : "'" + type + "'", metadata);
  }

  static String field(String name, String type) {
    return field(name, type, "");
  }

  static String struct(String... fields) {
    return "{'type':'struct','fields':[" + String.join(",", fields) + "]}";
  }

  static ObjectNode metadata(String schema, String partitionColumns, String configuration) {
    ObjectNode action =
        json(
            "{'metaData':{'id':'t','format':{'provider':'parquet'},'partitionColumns':[%s],'configuration':{%s}}}"
                .formatted(partitionColumns, configuration));
    action.withObjectProperty("metaData").put("schemaString", json(schema).toString());
    return action;
  }

  static ObjectNode metadata(String... fields) {
    return metadata(struct(fields), "", "");
  }

  static ObjectNode remove(String path) {
    return json("{'remove':{'path':'" + path + "','dataChange':true}}");
  }

  /** A copy of an action, with more fields. */
  static ObjectNode with(ObjectNode action, String fields) {
    ObjectNode copy = action.deepCopy();
    ((ObjectNode) copy.elements().next()).setAll(json("{" + fields + "}"));
    return copy;
  }

  static ObjectNode withStats(ObjectNode add, String stats) {
    ObjectNode copy = add.deepCopy();
    copy.withObjectProperty("add").put("stats", ("{" + stats + "}").replace('\'', '"'));
    return copy;
  }

  /** Writes a data file, and gives the action that adds it. */
  ObjectNode add(String name, String query, String... options) throws Exception {
    Path file = root.resolve(name).normalize();
    copy(query, file, options);
    return json(
        "{'add':{'path':'%s','partitionValues':{},'size':%s,'modificationTime':%s,'dataChange':true}}"
            .formatted(name, Files.size(file), ++clock));
  }

  void commit(ObjectNode... actions) throws IOException {
    write(log(version++, "json"), actions);
  }

  /** JSON or Parquet, as the name says. */
  void write(Path file, ObjectNode... actions) throws IOException {
    Files.createDirectories(file.getParent());
    Path lines = file.toString().endsWith(".json") ? file : root.resolve("_lines.json");
    Files.write(lines, Stream.of(actions).map(ObjectNode::toString).toList());
    if (!lines.equals(file)) {
      copy("FROM read_json('%s', columns = %s)".formatted(lines, CHECKPOINT_COLUMNS), file);
      Files.delete(lines);
    }
  }

  Path log(int version, String ending) {
    return root.resolve(String.format(Locale.ROOT, "_delta_log/%020d.%s", version, ending));
  }

  private static synchronized void copy(String query, Path file, String... options)
      throws IOException {
    Files.createDirectories(file.getParent());
    try {
      if (duckdb == null) {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        duckdb = DriverManager.getConnection("jdbc:duckdb:", settings);
      }
      try (Statement statement = duckdb.createStatement()) {
        statement.execute(
            "COPY (%s) TO '%s' (%s FORMAT parquet)"
                .formatted(
                    query, file, options.length == 0 ? "" : String.join(",", options) + ","));
      }
    } catch (SQLException e) {
      throw new IOException(e);
    }
  }
}

package dev.inlay.adapter.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.inlay.fuzz.Canary;
import dev.inlay.fuzz.MemoryStorage;
import dev.inlay.fuzz.Tables;
import dev.inlay.fuzz.Target;
import dev.inlay.lake.catalog.Lake;
import dev.inlay.lake.catalog.LakeOptions;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** A model, none of whose paths is opened. A dollar sign stands for a secret key and its value. */
public final class ModelFuzzer implements Target {
  private static final String FILE = "fuzzed.json";

  private final Lake empty = Lake.open(MemoryStorage.LOCATION, LakeOptions.DEFAULTS);

  @Override
  public List<byte[]> seeds() {
    String calcite =
        """
        {"version": "1.0", "defaultSchema": "s", "schemas": [{"name": "s", "type": "custom",
          "factory": "dev.inlay.adapter.InlaySchemaFactory",
          "operand": {"directory": "lake", $, "pushdown": false, "schema_files": 5,
            "index_dir": "i", "index_max_selectivity": 0.5, "s3.path_style": true},
          "tables": [{"name": "v", "type": "view", "sql": ["select", "1"], "path": ["s"]}]}]}""";
    String terse =
        """
        {version: 1.0, /* a comment */ schemas: [{name: 'a', tables: [
          {name: 't', path: 't/*.parquet', layout: 'hive', keys: {k: 'DECIMAL(9, 2)', d: 'date'}},
          {name: 'u', type: 'custom', operand: {path: '/u', layout: 'dated'}}]}]}""";
    return List.of(
        calcite.getBytes(UTF_8), terse.getBytes(UTF_8), terse.getBytes(StandardCharsets.UTF_16));
  }

  @Override
  public String place() {
    return "^" + FILE + ", line \\d";
  }

  @Override
  public void read(byte[] input) {
    String bytes = new String(input, StandardCharsets.ISO_8859_1);
    if (Canary.isIn(bytes.replace("\0", ""))) {
      return;
    }
    // Between single quotes, or after a backslash, the key would be mere text.
    String secret = bytes.contains("'") || bytes.contains("\\") ? "none" : Canary.SECRET;
    String planted = bytes.replace("$", "\"s3.secret_key\": \"" + secret + "\"");
    Canary.guard(() -> check(parse(planted.getBytes(StandardCharsets.ISO_8859_1))));
  }

  private Model parse(byte[] bytes) {
    return ModelReader.read(
        Json.read(bytes, FILE),
        new SchemaOperand("/models", LakeOptions.DEFAULTS, (location, options) -> empty));
  }

  /** Returns the names that the model shows. */
  private static String check(Model model) {
    assertTrue(model.schemas().contains(model.defaultSchema()), "The default is a schema");
    List<String> shown = new ArrayList<>();
    for (Model.Schema schema : model.schemas()) {
      List<String> names = new ArrayList<>();
      schema.tables().tables(name -> true, Tables.context()).forEach(t -> names.add(t.name()));
      schema.views().forEach(view -> names.add(view.name()));
      Set<String> distinct = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
      distinct.addAll(names);
      assertEquals(names.size(), distinct.size(), "No name is used twice");
      shown.add(schema.name() + names);
    }
    return shown.toString();
  }
}

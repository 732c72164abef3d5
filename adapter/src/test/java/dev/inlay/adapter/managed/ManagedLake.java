package dev.inlay.adapter.managed;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.adapter.session.Result;
import dev.inlay.adapter.session.Session;
import dev.inlay.adapter.session.Settings;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.expression.Constant;
import dev.inlay.engine.runtime.Cancellation;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.ValueText;
import dev.inlay.engine.vector.Batch;
import dev.inlay.lake.catalog.LakeOptions;
import dev.inlay.lake.managed.DeleteFile;
import dev.inlay.lake.managed.MappedField;
import dev.inlay.lake.storage.StorageOptions;
import dev.inlay.lake.storage.address.Address;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/**
 * A lake with the plain table {@code plain} and the managed table {@code t}. Version 0 of that has
 * 1,000 rows and version 1 has 2,000. Version 2 renames {@code word} to {@code label}, and deletes
 * the row whose id is 7.
 */
abstract class ManagedLake {
  static final MappedField ID = FakeTable.column("id", SimpleType.BIGINT, "c1");
  static final MappedField DAY = FakeTable.column("day", SimpleType.DATE, "c3");
  static final FakeTable.Part FIRST = new FakeTable.Part("data/a.parquet", "2020-03-04", List.of());
  static final FakeTable.Part SECOND =
      new FakeTable.Part("data/b.parquet", "2020-03-05", List.of());

  private static final ZoneId ZONE = ZoneOffset.ofHours(2);

  @TempDir Path home;
  Path lake;
  FakeTable table;
  Session session;

  @BeforeEach
  void writeLake() throws IOException {
    lake = Files.createDirectory(home.toRealPath().resolve("lake"));
    open(lake);
    String part =
        "COPY (SELECT range AS c1, md5(range::VARCHAR) AS c2 FROM range(%s)) TO 't/data/%s.parquet' (BLOOM (c1))";
    rows(part.formatted("1000", "a"));
    rows(part.formatted("1000, 2000", "b"));
    rows("COPY (SELECT 'a' AS file_path, 7::BIGINT AS pos) TO 't/data/deletes.parquet'");
    rows("COPY (SELECT 1 AS version, 2 AS \"timestamp\", 3 AS \"of\") TO 'plain.parquet'");

    Address deletes =
        Address.of(lake.resolve("t/data/deletes.parquet").toString(), StorageOptions.NONE);
    List<MappedField> schema = List.of(ID, FakeTable.column("word", SimpleType.VARCHAR, "c2"), DAY);
    table = new FakeTable(lake.resolve("t"));
    table.commit(schema, FIRST);
    table.commit(schema, FIRST, SECOND);
    table.commit(
        List.of(ID, FakeTable.column("label", SimpleType.VARCHAR, "c2"), DAY),
        new FakeTable.Part(
            FIRST.path(), FIRST.day(), List.of(new DeleteFile.Positions(deletes, "a"))),
        SECOND);
  }

  @AfterEach
  void close() {
    session.close();
    FakeFormat.TABLES.clear();
  }

  void open(Path location) {
    open(location, LakeOptions.DEFAULTS);
  }

  void open(Path location, LakeOptions options) {
    session =
        Session.open(
            new Settings(
                location.toString(), 2, 1 << 26, home, ZONE, null, true, null, options, true));
  }

  /** Opens a model whose one schema has this operand. */
  void openModel(String operand) throws IOException {
    String model = "{version: '1.0', schemas: [{name: 's', operand: {" + operand + "}}]}";
    open(Files.writeString(home.resolve("model.json"), model));
  }

  List<String> rows(String sql, Constant... parameters) {
    List<String> rows = new ArrayList<>();
    try (Result result = session.prepare(sql).execute(List.of(parameters), Cancellation.none())) {
      for (Batch batch = result.next(); batch != null; batch = result.next()) {
        for (int row = 0; row < batch.size(); row++) {
          StringJoiner text = new StringJoiner(" ");
          for (int i = 0; i < result.columns().size(); i++) {
            Object value = batch.column(i).get(row);
            DataType type = result.columns().get(i).type();
            text.add(value == null ? "NULL" : ValueText.format(value, type, ZONE));
          }
          rows.add(text.toString());
        }
      }
    }
    return rows;
  }

  String value(String sql, Constant... parameters) {
    return String.join(", ", rows(sql, parameters));
  }

  void assertRefused(String sql, String message) {
    assertThatThrownBy(() -> rows(sql))
        .as(sql)
        .isInstanceOf(InlayException.class)
        .hasMessageContaining(message);
  }
}

package dev.inlay.connector.iceberg.write;

import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test an empty warehouse. */
abstract class InWarehouse {
  /** A row with every type that version 2 takes, and then a row of NULLs. */
  static final String EVERY_TYPE =
      """
      SELECT v.* FROM range(2) r(n) LEFT JOIN (SELECT
        0 AS id, true AS flag, CAST(-8 AS TINYINT) AS tiny, CAST(300 AS SMALLINT) AS small,
        CAST(5000000000 AS BIGINT) AS big, CAST(1.5 AS REAL) AS single, CAST(-2.25 AS DOUBLE) AS twice,
        CAST(-1.25 AS DECIMAL(9,2)) AS d9, CAST(123456789012.5 AS DECIMAL(18,1)) AS d18,
        CAST('-12345678901234567890123456789.125' AS DECIMAL(38,3)) AS d38,
        '千尋' AS "a name", CAST('ab' AS VARBINARY) AS bytes,
        UUID 'f79c3e09-677c-4bbd-a479-3f349cb785e7' AS code,
        DATE '1969-12-31' AS born, TIME '10:11:12.000013' AS clock,
        TIMESTAMP '1969-12-31 23:59:59.999999' AS seen,
        CAST('2024-02-29 01:02:03+00' AS TIMESTAMP WITH TIME ZONE) AS sent,
        [CAST(1 AS TINYINT), NULL] AS tags, MAP {'k': [TIME '01:02:03']} AS times,
        {'x': 1, 'inner': {'y': 'z'}} AS place) v ON v.id = r.n
      ORDER BY r.n
      """;

  @TempDir Path folder;
  Warehouse warehouse;

  @BeforeEach
  void connect() throws SQLException {
    warehouse = new Warehouse(folder);
  }

  @AfterEach
  void disconnect() throws SQLException {
    warehouse.close();
  }
}

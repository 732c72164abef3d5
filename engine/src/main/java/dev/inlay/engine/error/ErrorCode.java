package dev.inlay.engine.error;

/** What kind of thing went wrong, with the SQLState that reports it. */
public enum ErrorCode {
  BAD_LOCATION("08001"),
  BAD_MODEL("08001"),
  UNSUPPORTED("0A000"),
  MISSING_PARAMETER("07001"),
  MORE_THAN_ONE_ROW("21000"),
  OVERFLOW("22003"),
  INVALID_DATETIME("22007"),
  DIVISION_BY_ZERO("22012"),
  INVALID_CAST("22018"),
  INVALID_ARGUMENT("22023"),
  /** The connection, or the storage, allows no writing. */
  READ_ONLY("25006"),
  /** Another writer got in the way, and nothing was changed. */
  CONFLICT("40001"),
  ACCESS_DENIED("42501"),
  SYNTAX("42601"),
  INVALID_QUERY("42000"),
  UNKNOWN_COLUMN("42703"),
  TYPE_MISMATCH("42804"),
  UNKNOWN_FUNCTION("42883"),
  UNKNOWN_TABLE("42P01"),
  OUT_OF_MEMORY("53200"),
  LIMIT_EXCEEDED("54000"),
  /** A file or folder no longer fits the schema that the statement was planned with. */
  SCHEMA_CHANGED("55000"),
  CANCELLED("57014"),
  TIMEOUT("HYT00"),
  IO("58030"),
  /** A file is no longer the version that was listed. */
  FILE_CHANGED("58030"),
  INTERNAL("XX000"),
  CORRUPT_FILE("XX001"),
  /** Rows were ruled out by a page index that then proved wrong. The data itself is sound. */
  MISLED("XX001");

  private final String sqlState;

  ErrorCode(String sqlState) {
    this.sqlState = sqlState;
  }

  public String sqlState() {
    return sqlState;
  }
}

package dev.inlay.jdbc.connection;

import static java.util.Objects.requireNonNullElse;

import dev.inlay.adapter.session.Query;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.expression.Constant;
import dev.inlay.jdbc.result.InlayResultSetMetaData;
import dev.inlay.jdbc.support.SqlErrors;
import dev.inlay.jdbc.type.LegacyTimes;
import java.sql.ParameterMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that was parsed once, and takes the types of its parameters from their values. */
public final class InlayPreparedStatement extends TypedSetters {
  private final Query query;
  private final ZoneId zone;
  private final @Nullable Constant[] parameters;

  InlayPreparedStatement(InlayConnection connection, Query query) {
    super(connection);
    this.query = query;
    this.zone = connection.zone();
    this.parameters = new Constant[query.parameterCount()];
  }

  @Override
  void bind(int index, @Nullable Object value, int jdbcType, @Nullable Calendar calendar)
      throws SQLException {
    checkOpen();
    int position = SqlErrors.checkIndex("parameter", index, parameters.length);

    // A value that is refused must not leave the one before it in place.
    parameters[position] = null;
    Constant given = new Parameters(LegacyTimes.zoneOf(calendar), zone).of(value);
    parameters[position] =
        value == null ? given : SqlErrors.call(() -> TargetTypes.convert(given, jdbcType, zone));
  }

  @Override
  public void clearParameters() throws SQLException {
    checkOpen();
    Arrays.fill(parameters, null);
  }

  @Override
  public boolean execute() throws SQLException {
    return run(Expected.EITHER);
  }

  private boolean run(Expected expected) throws SQLException {
    checkOpen();
    List<Constant> bound = new ArrayList<>();
    for (Constant parameter : parameters) {
      if (parameter == null) {
        throw SqlErrors.of(
            ErrorCode.MISSING_PARAMETER, "Parameter " + (bound.size() + 1) + " has no value");
      }
      bound.add(parameter);
    }
    return run(stop -> query, bound, expected);
  }

  @Override
  boolean run(String sql, Expected expected) throws SQLException {
    throw SqlErrors.misuse("A PreparedStatement runs only the SQL that it was prepared with");
  }

  @Override
  public ResultSet executeQuery() throws SQLException {
    run(Expected.ROWS);
    return expectRows();
  }

  @Override
  public long executeLargeUpdate() throws SQLException {
    run(Expected.COUNT);
    return expectCount();
  }

  @Override
  public int executeUpdate() throws SQLException {
    return saturate(executeLargeUpdate());
  }

  @Override
  public void addBatch() throws SQLException {
    throw noBatches();
  }

  /** Null while the result depends on a parameter that has no value, such as a path. */
  @Override
  public @Nullable ResultSetMetaData getMetaData() throws SQLException {
    List<Constant> values = valuesSoFar();
    try {
      return new InlayResultSetMetaData(SqlErrors.call(() -> query.columns(values)));
    } catch (SQLException e) {
      boolean mayYetFit =
          Arrays.asList(parameters).contains(null)
              && ErrorCode.TYPE_MISMATCH.sqlState().equals(e.getSQLState());
      if (mayYetFit || ErrorCode.MISSING_PARAMETER.sqlState().equals(e.getSQLState())) {
        return null;
      }
      throw e;
    }
  }

  @Override
  public ParameterMetaData getParameterMetaData() throws SQLException {
    return new InlayParameterMetaData(valuesSoFar().stream().map(Constant::type).toList());
  }

  private List<Constant> valuesSoFar() throws SQLException {
    checkOpen();
    return Arrays.stream(parameters)
        .map(parameter -> requireNonNullElse(parameter, Parameters.NULL))
        .toList();
  }
}

package dev.inlay.jdbc.connection;

import dev.inlay.adapter.session.Query;
import dev.inlay.adapter.session.Session;
import dev.inlay.adapter.session.Settings;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.expression.Constant;
import dev.inlay.engine.runtime.Cancellation;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.StructType;
import dev.inlay.jdbc.metadata.InlayDatabaseMetaData;
import dev.inlay.jdbc.option.ConnectionUrl;
import dev.inlay.jdbc.result.InlayArray;
import dev.inlay.jdbc.result.InlayStruct;
import dev.inlay.jdbc.startup.Preloader;
import dev.inlay.jdbc.support.SqlErrors;
import dev.inlay.jdbc.type.ValueCasts;
import java.sql.Array;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.sql.Struct;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TimeZone;
import java.util.WeakHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A session on one location. Threads may share it, each with statements of its own. */
public final class InlayConnection extends AutoCommitConnection {
  private final String url;
  private final ZoneId zone;
  private final Session session;

  /** Held weakly: a pooled connection lives long, and its users may drop statements unclosed. */
  private final Set<InlayStatement> statements =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  private final AtomicBoolean closed = new AtomicBoolean();
  private @Nullable SQLWarning warnings;

  private InlayConnection(String url, Settings settings, Duration timeout) {
    this.url = url;
    this.zone = settings.zone();
    this.session = Session.open(settings, timeout);
  }

  /** A login timeout of zero seconds is none. */
  public static InlayConnection open(ConnectionUrl url, int loginTimeout) {
    Preloader.start();
    return new InlayConnection(
        url.text(), url.settings(), Duration.ofSeconds(Math.max(0, loginTimeout)));
  }

  ZoneId zone() {
    return zone;
  }

  private Query prepare(@Nullable String sql) {
    return prepare(sql, Cancellation.none());
  }

  Query prepare(@Nullable String sql, Cancellation cancellation) {
    if (sql == null) {
      throw new InlayException(ErrorCode.INVALID_ARGUMENT, "The SQL is null");
    }
    return session.prepare(sql, cancellation);
  }

  void forget(InlayStatement statement) {
    statements.remove(statement);
  }

  @Override
  public Statement createStatement() throws SQLException {
    return adopt(new InlayStatement(this));
  }

  @Override
  public PreparedStatement prepareStatement(String sql) throws SQLException {
    checkOpen();
    return adopt(SqlErrors.call(() -> new InlayPreparedStatement(this, prepare(sql))));
  }

  @Override
  public DatabaseMetaData getMetaData() throws SQLException {
    checkOpen();
    return new InlayDatabaseMetaData(this, this::isClosed, url, session, this::warn);
  }

  /**
   * Converts the elements as {@code setObject} does, so none is rounded. Under a name that is no
   * type of Inlay's, they keep their own.
   */
  @Override
  public Array createArrayOf(String typeName, Object[] elements) throws SQLException {
    checkOpen();
    if (elements == null) {
      throw SqlErrors.invalidArgument("createArrayOf needs elements");
    }
    DataType named;
    try {
      named = typeNamed(typeName);
    } catch (SQLException unknown) {
      named = SimpleType.NULL;
    }
    return new InlayArray(
        new Parameters(TimeZone.getDefault(), zone).arrayOf(named, elements), zone);
  }

  /** The name is that of a cast, such as {@code STRUCT(x INTEGER, y VARCHAR)}. */
  @Override
  public Struct createStruct(String typeName, Object[] attributes) throws SQLException {
    checkOpen();
    DataType type = typeNamed(typeName);
    if (!(type instanceof StructType struct)
        || attributes == null
        || attributes.length != struct.fields().size()) {
      throw SqlErrors.invalidArgument(
          "createStruct needs a STRUCT type, and an attribute for each of its fields");
    }
    List<@Nullable Object> values = new ArrayList<>();
    for (Field field : struct.fields()) {
      Constant given = new Parameters(TimeZone.getDefault(), zone).of(attributes[values.size()]);
      values.add(SqlErrors.call(() -> ValueCasts.cast(given, field.type(), zone)).value());
    }
    return new InlayStruct(values, struct, zone);
  }

  @Override
  public boolean isReadOnly() throws SQLException {
    checkOpen();
    return session.isReadOnly();
  }

  @Override
  public void setReadOnly(boolean readOnly) throws SQLException {
    checkOpen();
    session.setReadOnly(readOnly);
  }

  @Override
  public String getSchema() throws SQLException {
    checkOpen();
    return session.defaultSchema();
  }

  @Override
  public void setSchema(@Nullable String schema) throws SQLException {
    checkOpen();
    if (schema != null) {
      SqlErrors.run(() -> session.use(schema));
    }
  }

  @Override
  public synchronized @Nullable SQLWarning getWarnings() throws SQLException {
    checkOpen();
    return warnings;
  }

  @Override
  public synchronized void clearWarnings() throws SQLException {
    checkOpen();
    warnings = null;
  }

  @Override
  public boolean isClosed() {
    return closed.get();
  }

  @Override
  public void close() throws SQLException {
    if (closed.compareAndSet(false, true)) {
      try {
        for (InlayStatement statement : new ArrayList<>(statements)) {
          statement.close();
        }
      } finally {
        SqlErrors.run(session::close);
      }
    }
  }

  /** Closing cancels what is running and waits only for that, so it needs no other thread. */
  @Override
  public void abort(Executor executor) throws SQLException {
    if (executor == null) {
      throw SqlErrors.invalidArgument("abort needs an executor");
    }
    close();
  }

  private DataType typeNamed(String name) throws SQLException {
    return SqlErrors.call(
        () -> prepare("SELECT CAST(NULL AS " + name + ")").columns(List.of()).get(0).type());
  }

  /** Registers before it checks, so that a close on another thread cannot miss the statement. */
  private <S extends InlayStatement> S adopt(S statement) throws SQLException {
    statements.add(statement);
    if (isClosed()) {
      statement.close();
      throw SqlErrors.connectionClosed();
    }
    return statement;
  }

  /** Tools list the same tables again and again, so a message is kept once. */
  @Override
  synchronized void warn(String message) {
    for (SQLWarning known = warnings; known != null; known = known.getNextWarning()) {
      if (message.equals(known.getMessage())) {
        return;
      }
    }
    if (warnings == null) {
      warnings = SqlErrors.warning(message);
    } else {
      warnings.setNextWarning(SqlErrors.warning(message));
    }
  }
}

package dev.inlay.jdbc.connection;

import static java.util.Objects.requireNonNullElse;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.jdbc.support.SqlErrors;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.Calendar;
import org.jspecify.annotations.Nullable;

/** Reduces the setters of a prepared statement to {@link #bind}. */
abstract class TypedSetters extends InlayStatement implements PreparedStatement {
  private static final long TO_THE_END = Long.MAX_VALUE;
  private static final int CHUNK = 8192;

  TypedSetters(InlayConnection connection) {
    super(connection);
  }

  /** {@link Types#OTHER} leaves the value in its own type. */
  abstract void bind(int index, @Nullable Object value, int jdbcType, @Nullable Calendar calendar)
      throws SQLException;

  @Override
  public final void setObject(int index, @Nullable Object value) throws SQLException {
    setObject(index, value, Types.OTHER);
  }

  @Override
  public final void setObject(int index, @Nullable Object value, int jdbcType) throws SQLException {
    bind(index, value, jdbcType, null);
  }

  /** The scale is ignored: a parameter is never rounded. */
  @Override
  public final void setObject(int index, @Nullable Object value, int jdbcType, int scale)
      throws SQLException {
    setObject(index, value, jdbcType);
  }

  @Override
  public final void setObject(int index, @Nullable Object value, SQLType type) throws SQLException {
    setObject(index, value, requireNonNullElse(type.getVendorTypeNumber(), Types.OTHER));
  }

  @Override
  public final void setObject(int index, @Nullable Object value, SQLType type, int scale)
      throws SQLException {
    setObject(index, value, type);
  }

  @Override
  public final void setNull(int index, int jdbcType) throws SQLException {
    setObject(index, null);
  }

  @Override
  public final void setNull(int index, int jdbcType, String typeName) throws SQLException {
    setObject(index, null);
  }

  @Override
  public final void setBoolean(int index, boolean value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setByte(int index, byte value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setShort(int index, short value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setInt(int index, int value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setLong(int index, long value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setFloat(int index, float value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setDouble(int index, double value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setBytes(int index, byte @Nullable [] value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setNString(int index, @Nullable String value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setString(int index, @Nullable String value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setBigDecimal(int index, @Nullable BigDecimal value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setDate(int index, @Nullable Date value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setTime(int index, @Nullable Time value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setTimestamp(int index, @Nullable Timestamp value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setArray(int index, @Nullable Array value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setDate(int index, @Nullable Date value, @Nullable Calendar calendar)
      throws SQLException {
    bind(index, value, Types.OTHER, calendar);
  }

  @Override
  public final void setTime(int index, @Nullable Time value, @Nullable Calendar calendar)
      throws SQLException {
    bind(index, value, Types.OTHER, calendar);
  }

  @Override
  public final void setTimestamp(int index, @Nullable Timestamp value, @Nullable Calendar calendar)
      throws SQLException {
    bind(index, value, Types.OTHER, calendar);
  }

  @Override
  public final void setBlob(int index, @Nullable Blob value) throws SQLException {
    setBinaryStream(index, value == null ? null : value.getBinaryStream());
  }

  @Override
  public final void setClob(int index, @Nullable Clob value) throws SQLException {
    setCharacterStream(index, value == null ? null : value.getCharacterStream());
  }

  @Override
  public final void setNClob(int index, @Nullable NClob value) throws SQLException {
    setClob(index, value);
  }

  @Override
  public final void setBinaryStream(int index, @Nullable InputStream value) throws SQLException {
    setBinaryStream(index, value, TO_THE_END);
  }

  @Override
  public final void setBinaryStream(int index, @Nullable InputStream value, int length)
      throws SQLException {
    setBinaryStream(index, value, (long) length);
  }

  @Override
  public final void setBinaryStream(int index, @Nullable InputStream value, long length)
      throws SQLException {
    setObject(index, value == null ? null : read(value, length));
  }

  @Override
  public final void setBlob(int index, @Nullable InputStream value) throws SQLException {
    setBlob(index, value, TO_THE_END);
  }

  @Override
  public final void setBlob(int index, @Nullable InputStream value, long length)
      throws SQLException {
    setBinaryStream(index, value, length);
  }

  @Override
  public final void setAsciiStream(int index, @Nullable InputStream value) throws SQLException {
    setAsciiStream(index, value, TO_THE_END);
  }

  @Override
  public final void setAsciiStream(int index, @Nullable InputStream value, int length)
      throws SQLException {
    setAsciiStream(index, value, (long) length);
  }

  @Override
  public final void setAsciiStream(int index, @Nullable InputStream value, long length)
      throws SQLException {
    setObject(
        index, value == null ? null : new String(read(value, length), StandardCharsets.US_ASCII));
  }

  @Override
  public final void setCharacterStream(int index, @Nullable Reader value) throws SQLException {
    setCharacterStream(index, value, TO_THE_END);
  }

  @Override
  public final void setCharacterStream(int index, @Nullable Reader value, int length)
      throws SQLException {
    setCharacterStream(index, value, (long) length);
  }

  @Override
  public final void setCharacterStream(int index, @Nullable Reader value, long length)
      throws SQLException {
    setObject(index, value == null ? null : read(value, length));
  }

  @Override
  public final void setNCharacterStream(int index, @Nullable Reader value) throws SQLException {
    setNCharacterStream(index, value, TO_THE_END);
  }

  @Override
  public final void setNCharacterStream(int index, @Nullable Reader value, long length)
      throws SQLException {
    setCharacterStream(index, value, length);
  }

  @Override
  public final void setClob(int index, @Nullable Reader value) throws SQLException {
    setClob(index, value, TO_THE_END);
  }

  @Override
  public final void setClob(int index, @Nullable Reader value, long length) throws SQLException {
    setCharacterStream(index, value, length);
  }

  @Override
  public final void setNClob(int index, @Nullable Reader value) throws SQLException {
    setNClob(index, value, TO_THE_END);
  }

  @Override
  public final void setNClob(int index, @Nullable Reader value, long length) throws SQLException {
    setCharacterStream(index, value, length);
  }

  @Override
  public final void setRef(int index, Ref value) throws SQLException {
    throw SqlErrors.unsupported("setRef");
  }

  @Override
  public final void setRowId(int index, RowId value) throws SQLException {
    throw SqlErrors.unsupported("setRowId");
  }

  @Override
  public final void setSQLXML(int index, SQLXML value) throws SQLException {
    throw SqlErrors.unsupported("setSQLXML");
  }

  @Override
  public final void setURL(int index, URL value) throws SQLException {
    throw SqlErrors.unsupported("setURL");
  }

  @Deprecated
  @Override
  public final void setUnicodeStream(int index, InputStream value, int length) throws SQLException {
    throw SqlErrors.unsupported("setUnicodeStream");
  }

  private static byte[] read(InputStream stream, long length) throws SQLException {
    SqlErrors.checkNotNegative("length", length);
    try {
      return stream.readNBytes(saturate(length));
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  private static String read(Reader reader, long length) throws SQLException {
    SqlErrors.checkNotNegative("length", length);
    StringBuilder text = new StringBuilder();
    char[] chunk = new char[CHUNK];
    try {
      while (text.length() < length) {
        int count = reader.read(chunk, 0, (int) Math.min(CHUNK, length - text.length()));
        if (count < 0) {
          break;
        }
        text.append(chunk, 0, count);
      }
    } catch (IOException e) {
      throw unreadable(e);
    }
    return text.toString();
  }

  private static SQLException unreadable(IOException cause) {
    return SqlErrors.translate(
        new InlayException(
            ErrorCode.IO, "Cannot read a parameter's stream: " + cause.getMessage(), cause));
  }
}

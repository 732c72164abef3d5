package dev.inlay.jdbc;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.jdbc.connection.InlayConnection;
import dev.inlay.jdbc.option.ConnectionUrl;
import dev.inlay.jdbc.support.JdbcObject;
import dev.inlay.jdbc.support.SqlErrors;
import dev.inlay.lake.option.Option;
import dev.inlay.lake.storage.StorageKey;
import java.io.PrintWriter;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Makes connections from bean properties, for pools and containers. It needs a {@code location} or
 * a {@code url}. Each key of the URL is a property in camel case, whose getter gives the default
 * until it is set. Values are checked on connecting, and a key in the URL wins over its property.
 */
public final class InlayDataSource extends JdbcObject implements DataSource, Serializable {
  private static final long serialVersionUID = 1L;

  private final Properties keys = new Properties();
  private @Nullable String url;
  private @Nullable String location;
  private @Nullable String description;
  private int loginTimeout;
  private transient @Nullable PrintWriter logWriter;

  /** Makes a data source that has no location yet. */
  public InlayDataSource() {}

  @Override
  public Connection getConnection() throws SQLException {
    String start = url == null ? ConnectionUrl.PREFIX : url;
    if (!ConnectionUrl.accepts(start)) {
      throw SqlErrors.of(ErrorCode.BAD_LOCATION, "The URL must start with " + ConnectionUrl.PREFIX);
    }
    return SqlErrors.call(
        () -> {
          ConnectionUrl parsed = ConnectionUrl.parse(start, keys);
          return InlayConnection.open(
              location == null ? parsed : parsed.at(location), loginTimeout);
        });
  }

  /** There are no accounts, so the name and the password are ignored. */
  @Override
  public Connection getConnection(@Nullable String user, @Nullable String password)
      throws SQLException {
    return getConnection();
  }

  public @Nullable String getUrl() {
    return url;
  }

  /** A whole URL, as the driver takes it. */
  public void setUrl(@Nullable String url) {
    this.url = url;
  }

  public @Nullable String getLocation() {
    return location;
  }

  /** A path, a URI or a model's file. It is taken as it is, so it may hold a semicolon. */
  public void setLocation(@Nullable String location) {
    this.location = location;
  }

  public @Nullable String getDescription() {
    return description;
  }

  public void setDescription(@Nullable String description) {
    this.description = description;
  }

  public int getThreads() {
    return Option.THREADS.valueIn(keys);
  }

  public void setThreads(int threads) {
    Option.THREADS.put(keys, threads);
  }

  public @Nullable String getMemoryLimit() {
    return Option.MEMORY_LIMIT.textIn(keys);
  }

  public void setMemoryLimit(@Nullable String size) {
    Option.MEMORY_LIMIT.put(keys, size);
  }

  public @Nullable String getTempDir() {
    return Option.TEMP_DIR.textIn(keys);
  }

  public void setTempDir(@Nullable String folder) {
    Option.TEMP_DIR.put(keys, folder);
  }

  public @Nullable String getTimezone() {
    return Option.TIMEZONE.textIn(keys);
  }

  public void setTimezone(@Nullable String zone) {
    Option.TIMEZONE.put(keys, zone);
  }

  public @Nullable String getToday() {
    return Option.TODAY.textIn(keys);
  }

  public void setToday(@Nullable String date) {
    Option.TODAY.put(keys, date);
  }

  public boolean isPushdown() {
    return Option.PUSHDOWN.valueIn(keys);
  }

  public void setPushdown(boolean pushdown) {
    Option.PUSHDOWN.put(keys, pushdown);
  }

  public int getSchemaFiles() {
    return Option.SCHEMA_FILES.valueIn(keys);
  }

  public void setSchemaFiles(int count) {
    Option.SCHEMA_FILES.put(keys, count);
  }

  public @Nullable String getIndexDir() {
    return Option.INDEX_DIR.textIn(keys);
  }

  public void setIndexDir(@Nullable String folder) {
    Option.INDEX_DIR.put(keys, folder);
  }

  public double getIndexMaxSelectivity() {
    return Option.INDEX_MAX_SELECTIVITY.valueIn(keys);
  }

  public void setIndexMaxSelectivity(double share) {
    Option.INDEX_MAX_SELECTIVITY.put(keys, share);
  }

  public @Nullable String getDefaultPeriod() {
    return Option.DEFAULT_PERIOD.textIn(keys);
  }

  public void setDefaultPeriod(@Nullable String period) {
    Option.DEFAULT_PERIOD.put(keys, period);
  }

  public @Nullable String getMetadataTtl() {
    return Option.METADATA_TTL.textIn(keys);
  }

  public void setMetadataTtl(@Nullable String time) {
    Option.METADATA_TTL.put(keys, time);
  }

  public boolean isSkipCorruptFiles() {
    return Option.SKIP_CORRUPT_FILES.valueIn(keys);
  }

  public void setSkipCorruptFiles(boolean skip) {
    Option.SKIP_CORRUPT_FILES.put(keys, skip);
  }

  public boolean isWrite() {
    return Option.WRITE.valueIn(keys);
  }

  public void setWrite(boolean allow) {
    Option.WRITE.put(keys, allow);
  }

  public boolean isExternalPaths() {
    return Option.EXTERNAL_PATHS.valueIn(keys);
  }

  public void setExternalPaths(boolean allow) {
    Option.EXTERNAL_PATHS.put(keys, allow);
  }

  public @Nullable String getS3Endpoint() {
    return Option.of(StorageKey.S3_ENDPOINT).textIn(keys);
  }

  public void setS3Endpoint(@Nullable String endpoint) {
    Option.of(StorageKey.S3_ENDPOINT).put(keys, endpoint);
  }

  public @Nullable String getS3Region() {
    return Option.of(StorageKey.S3_REGION).textIn(keys);
  }

  public void setS3Region(@Nullable String region) {
    Option.of(StorageKey.S3_REGION).put(keys, region);
  }

  public @Nullable String getS3AccessKey() {
    return Option.of(StorageKey.S3_ACCESS_KEY).textIn(keys);
  }

  public void setS3AccessKey(@Nullable String key) {
    Option.of(StorageKey.S3_ACCESS_KEY).put(keys, key);
  }

  public @Nullable String getS3SecretKey() {
    return Option.of(StorageKey.S3_SECRET_KEY).textIn(keys);
  }

  public void setS3SecretKey(@Nullable String key) {
    Option.of(StorageKey.S3_SECRET_KEY).put(keys, key);
  }

  public @Nullable String getS3SessionToken() {
    return Option.of(StorageKey.S3_SESSION_TOKEN).textIn(keys);
  }

  public void setS3SessionToken(@Nullable String token) {
    Option.of(StorageKey.S3_SESSION_TOKEN).put(keys, token);
  }

  public @Nullable Boolean getS3PathStyle() {
    return flag(StorageKey.S3_PATH_STYLE);
  }

  public void setS3PathStyle(@Nullable Boolean on) {
    Option.of(StorageKey.S3_PATH_STYLE).put(keys, on);
  }

  public @Nullable Boolean getS3Anonymous() {
    return flag(StorageKey.S3_ANONYMOUS);
  }

  public void setS3Anonymous(@Nullable Boolean on) {
    Option.of(StorageKey.S3_ANONYMOUS).put(keys, on);
  }

  public @Nullable String getGcsEndpoint() {
    return Option.of(StorageKey.GCS_ENDPOINT).textIn(keys);
  }

  public void setGcsEndpoint(@Nullable String endpoint) {
    Option.of(StorageKey.GCS_ENDPOINT).put(keys, endpoint);
  }

  public @Nullable String getGcsCredentialsFile() {
    return Option.of(StorageKey.GCS_CREDENTIALS_FILE).textIn(keys);
  }

  public void setGcsCredentialsFile(@Nullable String file) {
    Option.of(StorageKey.GCS_CREDENTIALS_FILE).put(keys, file);
  }

  public @Nullable Boolean getGcsAnonymous() {
    return flag(StorageKey.GCS_ANONYMOUS);
  }

  public void setGcsAnonymous(@Nullable Boolean on) {
    Option.of(StorageKey.GCS_ANONYMOUS).put(keys, on);
  }

  @Override
  public int getLoginTimeout() {
    return loginTimeout;
  }

  /** How long connecting may wait for a remote location. At zero, only its retries bound it. */
  @Override
  public void setLoginTimeout(int seconds) throws SQLException {
    SqlErrors.checkNotNegative("timeout", seconds);
    loginTimeout = seconds;
  }

  @Override
  public @Nullable PrintWriter getLogWriter() {
    return logWriter;
  }

  /** Only remembered: the driver writes no log. */
  @Override
  public void setLogWriter(@Nullable PrintWriter writer) {
    logWriter = writer;
  }

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    throw SqlErrors.unsupported("java.util.logging");
  }

  private @Nullable Boolean flag(StorageKey key) {
    String text = Option.of(key).textIn(keys);
    return text == null ? null : Boolean.valueOf(text);
  }
}

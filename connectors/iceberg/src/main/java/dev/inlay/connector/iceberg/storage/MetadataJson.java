package dev.inlay.connector.iceberg.storage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.inlay.engine.error.Limit;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.cache.FileCache;
import dev.inlay.lake.storage.StoredFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.util.JsonUtil;

/** A table's parsed metadata file. */
public record MetadataJson(TableMetadata metadata, long retainedBytes) implements FileCache.Part {
  private static final int NEWEST_FORMAT = 3;
  private static final int RETAINED_PER_BYTE = 4;

  static TableMetadata of(StoredFile file, QueryContext context) {
    return FileCache.get(
            file,
            MetadataJson.class,
            0,
            () -> Failures.parsing(file.path(), () -> read(file, context)))
        .metadata();
  }

  /** Fails for a table that has more to it than Inlay knows. */
  public static TableMetadata parse(String location, JsonNode json) {
    int version = json.path("format-version").asInt();
    if (version > NEWEST_FORMAT) {
      throw Failures.unsupported(location, "Iceberg's format version " + version);
    }
    if (!json.path("encryption-keys").isEmpty()
        || json.path("properties").has("encryption.key-id")) {
      throw Failures.unsupported(location, "encryption");
    }
    return TableMetadataParser.fromJson(location, json);
  }

  /** All of a stream of metadata, which is then closed. */
  public static byte[] drain(InputStream stream, String subject) throws IOException {
    try (stream) {
      byte[] bytes = stream.readNBytes((int) Limit.FOOTER_SIZE.most() + 1);
      Limit.FOOTER_SIZE.check(bytes.length, subject);
      return bytes;
    }
  }

  private static MetadataJson read(StoredFile file, QueryContext context) throws IOException {
    byte[] bytes = StorageFileIo.readWhole(file, context);
    if (bytes.length > 1
        && ((bytes[0] & 0xFF) | (bytes[1] & 0xFF) << 8) == GZIPInputStream.GZIP_MAGIC) {
      bytes = drain(new GZIPInputStream(new ByteArrayInputStream(bytes)), file.path());
    }
    return new MetadataJson(
        parse(file.path(), JsonUtil.mapper().readTree(bytes)),
        (long) RETAINED_PER_BYTE * bytes.length);
  }
}

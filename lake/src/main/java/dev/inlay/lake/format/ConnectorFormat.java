package dev.inlay.lake.format;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.storage.address.Services;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A format that a connector reads. The connector is looked for when a file is first opened. Without
 * it such a file is still data, since passing over it would shorten an answer in silence.
 */
final class ConnectorFormat implements FileFormat {
  static final List<ConnectorFormat> ALL =
      List.of(
          new ConnectorFormat("ORC", "orc"),
          new ConnectorFormat("Avro", "avro"),
          new ConnectorFormat("Feather", "feather", "arrow"));

  private final String title;
  private final List<String> extensions;
  private volatile @Nullable FileFormat loaded;

  private ConnectorFormat(String title, String... extensions) {
    this.title = title;
    this.extensions = List.of(extensions);
  }

  boolean isInstalled() {
    if (loaded == null) {
      loaded = Services.find(FileFormat.class, found -> found.extensions().equals(extensions));
    }
    return loaded != null;
  }

  @Override
  public List<String> extensions() {
    return extensions;
  }

  @Override
  public FileContents describe(StoredFile file, QueryContext context) {
    if (!isInstalled()) {
      throw new InlayException(
          ErrorCode.UNSUPPORTED,
          "Cannot read %s: %s files need the connector inlay-%s.jar %s"
              .formatted(file.path(), title, extensions.get(0), Services.places()));
    }
    return requireNonNull(loaded).describe(file, context);
  }

  @Override
  public @Nullable FileContents remembered(StoredFile file) {
    FileFormat format = loaded;
    return format == null ? null : format.remembered(file);
  }
}

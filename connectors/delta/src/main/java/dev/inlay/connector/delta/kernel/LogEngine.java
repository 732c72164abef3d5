package dev.inlay.connector.delta.kernel;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.ValueText;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.PercentEscapes;
import dev.inlay.lake.storage.StoredFile;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.engine.ExpressionHandler;
import io.delta.kernel.engine.FileSystemClient;
import io.delta.kernel.engine.JsonHandler;
import io.delta.kernel.engine.ParquetHandler;
import io.delta.kernel.internal.fs.Path;
import io.delta.kernel.internal.snapshot.LogSegment;
import io.delta.kernel.internal.util.FileNames;
import io.delta.kernel.utils.FileStatus;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Shows the kernel some files of one log, for one execution. */
public final class LogEngine implements Engine {
  /** The kernel would read a real path by Hadoop's rules, so it is given one that stands for it. */
  public static final Path TABLE = new Path("/table");

  private static final String LOG = TABLE + "/_delta_log/";
  private static final String SIDECARS = "_sidecars/";

  private final Folder log;
  private final Map<String, StoredFile> byName = new TreeMap<>();
  private final UnaryOperator<String> canonical;
  private final QueryContext context;

  private final LogReader reader;

  /**
   * @param canonical gives the one spelling of a data file's path. The kernel compares paths as
   *     they are written, and would keep a file that is removed under another spelling
   */
  public LogEngine(
      Folder log, List<StoredFile> files, UnaryOperator<String> canonical, QueryContext context) {
    this.log = log;
    this.canonical = canonical;
    this.context = context;
    files.forEach(file -> byName.put(file.name(), file));
    this.reader = new LogReader(this::file, this::amend, context);
  }

  /**
   * The files, sorted by kind. The kernel's own search for them would list again, and spells their
   * names in the digits of the JVM's locale.
   */
  public LogSegment segment(long version) {
    return new LogSegment(
        new Path(LOG),
        version,
        files(FileNames::isPublishedDeltaFile),
        files(FileNames::isLogCompactionFile),
        files(FileNames::isCheckpointFile),
        FileStatus.of(LOG + ValueText.padded(version, 20) + ".json"),
        Optional.empty(),
        Optional.empty());
  }

  /** The canonical path of a data file that the kernel has given. */
  public static String dataPath(String given) {
    return URLDecoder.decode(given, StandardCharsets.UTF_8);
  }

  /** The file of the log that the kernel means. */
  public StoredFile file(String path) {
    String name = name(path);
    StoredFile file =
        name.startsWith(SIDECARS)
            ? log.storage().findFile(log.pathOf(name), context)
            : byName.get(name);
    if (file == null) {
      throw new InlayException(
          ErrorCode.CORRUPT_FILE, "The Delta log needs " + log.pathOf(name) + ", which is missing");
    }
    return file;
  }

  static String name(String path) {
    return path.substring(LOG.length());
  }

  private List<FileStatus> files(Predicate<String> kind) {
    return byName.values().stream()
        .filter(file -> kind.test(file.name()))
        .map(file -> FileStatus.of(LOG + file.name(), file.size(), 0))
        .toList();
  }

  private void amend(ObjectNode action) {
    // The kernel takes only what is a URI.
    UnaryOperator<String> uri =
        path -> URLEncoder.encode(canonical.apply(path), StandardCharsets.UTF_8);
    respell(action, "add", uri);
    respell(action, "remove", uri);
    // A sidecar may have a whole URI, but always lies in the log's own folder for them.
    respell(
        action, "sidecar", path -> PercentEscapes.decode(path).replaceFirst("(?s).*[/\\\\]", ""));
  }

  private static void respell(ObjectNode action, String kind, UnaryOperator<String> spelling) {
    if (action.get(kind) instanceof ObjectNode fields && fields.path("path").isTextual()) {
      fields.put("path", spelling.apply(fields.path("path").textValue()));
    }
  }

  @Override
  public ExpressionHandler getExpressionHandler() {
    return new Constants();
  }

  @Override
  public JsonHandler getJsonHandler() {
    return reader;
  }

  @Override
  public FileSystemClient getFileSystemClient() {
    throw new UnsupportedOperationException();
  }

  @Override
  public ParquetHandler getParquetHandler() {
    return reader;
  }
}

package dev.inlay.connector.delta;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.inlay.connector.delta.kernel.JsonActions;
import dev.inlay.connector.delta.kernel.LogEngine;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.type.ValueText;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.fetch.StoredInput;
import dev.inlay.lake.layout.FileView;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.StoredFile;
import io.delta.kernel.data.Row;
import io.delta.kernel.exceptions.UnsupportedProtocolVersionException;
import io.delta.kernel.exceptions.UnsupportedTableFeatureException;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.checksum.CRCInfo;
import io.delta.kernel.internal.lang.Lazy;
import io.delta.kernel.internal.metrics.ScanMetrics;
import io.delta.kernel.internal.metrics.SnapshotMetrics;
import io.delta.kernel.internal.replay.LogReplay;
import io.delta.kernel.internal.replay.ProtocolMetadataLogReplay;
import io.delta.kernel.internal.snapshot.LogSegment;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.utils.CloseableIterator;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Has the kernel replay a log up to a version. It calls the steps beneath the kernel's {@code
 * Snapshot}, since that hides the statistics and refuses a column of the type {@code void}.
 */
final class Replay {
  private static final long MAX_BYTES = Runtime.getRuntime().maxMemory() / 3;
  private static final int MAX_PROBLEM_LENGTH = 300;

  private final Log log;
  private final long version;
  private final List<StoredFile> sources;
  private final QueryContext context;
  private final LogEngine engine;

  /** The files of a partition share its values. */
  private final Map<Map<String, String>, List<FileView.Constant>> partitions = new HashMap<>();

  private long bytes;

  Replay(Log log, long version, List<StoredFile> sources, QueryContext context) {
    this.log = log;
    this.version = version;
    this.sources = sources;
    this.context = context;
    Folder table = log.table();
    this.engine =
        new LogEngine(log.folder(), sources, uri -> LogPaths.canonical(uri, table), context);
  }

  TableState run() {
    try {
      return replay();
    } catch (UnsupportedTableFeatureException e) {
      throw Features.refusal(log.table(), e.getUnsupportedFeatures());
    } catch (UnsupportedProtocolVersionException e) {
      throw Features.unsupported(log.table(), "reader version " + e.getMinReaderVersion());
    } catch (IOException | RuntimeException e) {
      throw explain(e);
    }
  }

  private TableState replay() throws IOException {
    LogSegment segment = engine.segment(version);
    JsonActions.fetchAhead(
        segment.allFilesWithCompactionsReversed().stream()
            .map(file -> engine.file(file.getPath()))
            .toList(),
        context);
    Lazy<Optional<CRCInfo>> noChecksum = new Lazy<>(Optional::empty);
    ProtocolMetadataLogReplay.Result head =
        ProtocolMetadataLogReplay.loadProtocolAndMetadata(
            engine, LogEngine.TABLE, segment, noChecksum, new SnapshotMetrics());
    Features.check(log.table(), head.protocol, head.metadata);
    DeltaSchema schema = DeltaSchema.of(log.table(), head.protocol, head.metadata);
    List<LiveFile> files = new ArrayList<>();
    try (CloseableIterator<Row> rows =
        Utils.intoRows(
            new LogReplay(engine, LogEngine.TABLE, new Lazy<>(() -> segment), noChecksum)
                .getAddFilesAsColumnarBatches(
                    engine, true, Optional.empty(), new ScanMetrics(), Optional.empty()))) {
      rows.forEachRemaining(row -> files.add(live(new AddFile(row.getStruct(0)), schema)));
    }
    checkEachIsLiveOnce(files);
    checkCount(files.size());
    files.sort(Comparator.comparingLong(LiveFile::written).thenComparing(LiveFile::path));
    return new TableState(sources, schema, files, countRows(files), bytes);
  }

  private LiveFile live(AddFile added, DeltaSchema schema) {
    LiveFile file =
        new LiveFile(
            LogEngine.dataPath(added.getPath()),
            added.getSize(),
            added.getModificationTime(),
            partitions.computeIfAbsent(
                VectorUtils.toJavaMap(added.getPartitionValues()), schema::partition),
            added.getStatsJson().orElse(""),
            added.getDeletionVector().orElse(null));
    bytes += file.retainedBytes();
    if (bytes > MAX_BYTES) {
      throw new InlayException(
          ErrorCode.OUT_OF_MEMORY,
          "The list of the files of %s takes over a third of the heap. Raise -Xmx, or compact the table"
              .formatted(log.table().path()));
    }
    return file;
  }

  private void checkEachIsLiveOnce(List<LiveFile> files) {
    Set<String> paths = new HashSet<>();
    for (LiveFile file : files) {
      if (!paths.add(file.path())) {
        throw log.corrupt("version %s has the file %s twice".formatted(version, file.path()));
      }
    }
  }

  /** Only the version's checksum file, which not all writers leave, shows a cut between lines. */
  private void checkCount(int files) {
    String path = log.folder().pathOf(ValueText.padded(version, 20) + ".crc");
    StoredFile checksum = log.folder().storage().findFile(path, context);
    if (checksum == null) {
      return;
    }
    JsonNode recorded;
    try (StoredInput input = StoredInput.of(checksum, context)) {
      recorded = JsonActions.JSON.readTree(input).path("numFiles");
    } catch (IOException stillBeingWritten) {
      return;
    }
    if (recorded.isIntegralNumber() && recorded.asLong() != files) {
      throw log.corrupt(
          "version %s has %s files, but %s records %s"
              .formatted(version, files, checksum.name(), recorded));
    }
  }

  private static long countRows(List<LiveFile> files) {
    long total = 0;
    for (LiveFile file : files) {
      long rows = Statistics.rows(file.statistics());
      if (rows < 0) {
        return -1;
      }
      total += rows - (file.deletions() == null ? 0 : file.deletions().getCardinality());
    }
    return total;
  }

  /**
   * The kernel wraps the failures of its engine, and has no one class for a log that is damaged.
   */
  private InlayException explain(Exception failure) {
    context.cancellation().check();
    Throwable cause = failure;
    while (!(cause instanceof InlayException || cause instanceof Malformed)
        && cause.getCause() != null) {
      cause = cause.getCause();
    }
    if (cause instanceof InlayException own) {
      return own;
    }
    if (cause instanceof InterruptedIOException) {
      return new InlayException(
          ErrorCode.CANCELLED, "Interrupted while reading " + log.folder().path(), failure);
    }
    String problem = requireNonNullElse(cause.getMessage(), "an action is incomplete");
    InlayException damage =
        log.corrupt(problem.substring(0, Math.min(problem.length(), MAX_PROBLEM_LENGTH)));
    damage.addSuppressed(failure);
    return damage;
  }
}

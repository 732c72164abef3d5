package dev.inlay.lake.scan;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.source.ScanRequest;
import dev.inlay.engine.source.Source;
import dev.inlay.engine.source.Splits;
import dev.inlay.engine.source.TableEstimate;
import dev.inlay.engine.type.Field;
import dev.inlay.lake.index.Sidecars;
import dev.inlay.lake.layout.FileColumnLayout;
import dev.inlay.lake.layout.Layout;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A table of the lake as the engine scans it.
 *
 * @param columns the merged columns of the files, then the layout's partition keys
 */
public record TableSource(
    String name,
    List<Field> columns,
    Layout layout,
    Supplier<TableEstimate> estimates,
    boolean skipCorruptFiles,
    Sidecars sidecars)
    implements Source {

  /** A table whose sidecars are not asked. */
  public TableSource(
      String name,
      List<Field> columns,
      Layout layout,
      Supplier<TableEstimate> estimates,
      boolean skipCorruptFiles) {
    this(name, columns, layout, estimates, skipCorruptFiles, Sidecars.NONE);
  }

  @Override
  public TableEstimate estimate() {
    return estimates.get();
  }

  /** A stored column of the same name comes first. */
  @Override
  public List<Field> hiddenColumns() {
    Field file = FileColumnLayout.COLUMN;
    return columns.stream().anyMatch(column -> column.name().equalsIgnoreCase(file.name()))
        ? List.of()
        : List.of(file);
  }

  /** The table with its hidden column as one more key, if the request reads that. */
  public TableSource forRequest(ScanRequest request) {

    boolean readsHidden =
        request.columns().stream().anyMatch(column -> column.path().get(0) >= columns.size());
    return readsHidden
        ? new TableSource(
            name, allColumns(), new FileColumnLayout(layout), estimates, skipCorruptFiles, sidecars)
        : this;
  }

  @Override
  public Splits scan(ScanRequest request, QueryContext context) {
    TableSource table = forRequest(request);
    ScanState scan = new ScanState(request, layout.isRemote() ? context.stoppable() : context);
    Function<Runnable, Splits> splits =
        beforeFile -> new TableScan(new Candidates(table, scan, context, beforeFile), scan);
    return layout.isRemote() ? new ReadAhead(scan, splits) : splits.apply(() -> {});
  }
}

package dev.inlay.lake.scan;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.source.ScanRequest;
import dev.inlay.engine.source.Source;
import dev.inlay.engine.source.Splits;
import dev.inlay.engine.type.Field;
import dev.inlay.lake.layout.Layout;
import java.util.List;

/**
 * A table of the lake as the engine scans it.
 *
 * @param columns the merged columns of the files, then the layout's partition keys
 */
public record TableSource(String name, List<Field> columns, Layout layout) implements Source {
  @Override
  public Splits scan(ScanRequest request, QueryContext context) {
    return new TableScan(new Candidates(this, request, context), new ScanState(request, context));
  }
}

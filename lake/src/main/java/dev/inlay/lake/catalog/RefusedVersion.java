package dev.inlay.lake.catalog;

import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.managed.ManagedTable;
import dev.inlay.lake.managed.TableVersion;

/**
 * The cause of an error that refuses a managed table's newest version. It leads to the table's
 * history and to its other versions, which may lack the feature that is not supported.
 */
public final class RefusedVersion extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient TableName name;
  private final transient ManagedTable table;
  private final transient LakeOptions options;

  RefusedVersion(TableName name, ManagedTable table, LakeOptions options, InlayException refusal) {
    super(refusal.getMessage(), refusal);
    this.name = name;
    this.table = table;
    this.options = options;
  }

  /** The refusal behind an error. Any other error is thrown again. */
  public static RefusedVersion behind(InlayException error) {
    for (Throwable cause = error; cause != null; cause = cause.getCause()) {
      if (cause instanceof RefusedVersion refused) {
        return refused;
      }
    }
    throw error;
  }

  public ManagedTable table() {
    return table;
  }

  public LakeTable at(TableVersion version, QueryContext context) {
    return ManagedTables.load(name, table, version, options, context);
  }
}

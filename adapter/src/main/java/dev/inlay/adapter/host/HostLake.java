package dev.inlay.adapter.host;

import dev.inlay.adapter.model.SchemaTables;
import dev.inlay.adapter.schema.LakeTables;
import dev.inlay.adapter.sys.Activity;
import dev.inlay.adapter.sys.LastQuery;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.memory.MemoryBudget;
import dev.inlay.engine.operator.Explain;
import dev.inlay.engine.plan.Plan;
import dev.inlay.engine.runtime.Cancellation;
import dev.inlay.engine.runtime.Counters;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.runtime.Warnings;
import dev.inlay.lake.catalog.LakeTable;
import dev.inlay.lake.catalog.TableName;
import dev.inlay.planner.rel.SourceTable;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** What the schemas, tables and scans of one lake share. Any thread may use it. */
final class HostLake {
  private final SchemaTables lake;
  private final int threads = Runtime.getRuntime().availableProcessors();
  private final MemoryBudget memory = new MemoryBudget(Runtime.getRuntime().maxMemory() / 2);
  private final LastQuery lastQuery = new LastQuery();
  private volatile List<TableName> listing = List.of();

  HostLake(SchemaTables lake) {
    this.lake = lake;
  }

  /** The tables that are there now, {@code sys.last_query} among them. */
  List<TableName> tables() {
    listing =
        Stream.concat(lake.tables(table -> true, newContext()).stream(), Stream.of(LastQuery.NAME))
            .toList();
    return listing;
  }

  /** What {@link #tables} last gave. */
  List<TableName> lastListing() {
    return listing;
  }

  SourceTable describe(TableName name) {
    if (name.equals(LastQuery.NAME)) {
      return lastQuery.table();
    }
    QueryContext context = newContext();
    LakeTable table = lake.table(List.of(name.schema(), name.name()), context);
    if (table == null) {
      throw new InlayException(ErrorCode.UNKNOWN_TABLE, "Unknown table '" + name + "'");
    }
    return LakeTables.entry(name, table, lake.pushdown(), context).table();
  }

  QueryContext newContext(Cancellation cancellation) {
    return new QueryContext(threads, memory, cancellation, new Counters(), new Warnings());
  }

  private QueryContext newContext() {
    return newContext(new Cancellation(Duration.ZERO));
  }

  /** Makes a scan the subject of {@code sys.last_query}. The host's SQL never reaches a table. */
  Activity record(Plan.Scan scan, QueryContext context) {
    Activity activity = new Activity(Explain.describe(scan).get(0), context.counters());
    if (!scan.source().equals(lastQuery.table().source())) {
      lastQuery.record(activity);
    }
    return activity;
  }

  /** The host cannot plan this statement again, but its next one can have the new schema. */
  void learnFrom(RuntimeException failure) {
    if (failure instanceof InlayException own && own.code() == ErrorCode.SCHEMA_CHANGED) {
      lake.refresh();
      listing = List.of();
    }
  }
}

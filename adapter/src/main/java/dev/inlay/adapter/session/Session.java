package dev.inlay.adapter.session;

import dev.inlay.adapter.model.Model;
import dev.inlay.adapter.schema.Schemas;
import dev.inlay.adapter.schema.TemporaryViews;
import dev.inlay.adapter.sys.InformationSchema;
import dev.inlay.adapter.sys.LastQuery;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.expression.Constant;
import dev.inlay.engine.expression.Expressions;
import dev.inlay.engine.memory.MemoryBudget;
import dev.inlay.engine.runtime.Cancellation;
import dev.inlay.engine.runtime.Counters;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.runtime.Warnings;
import dev.inlay.engine.source.ScanRequest;
import dev.inlay.engine.source.Source;
import dev.inlay.engine.type.Field;
import dev.inlay.lake.catalog.IndexCoverage;
import dev.inlay.lake.catalog.TableName;
import dev.inlay.lake.storage.Secrets;
import dev.inlay.planner.dialect.Catalog;
import dev.inlay.planner.dialect.operator.Environment;
import dev.inlay.planner.dialect.syntax.Command;
import dev.inlay.planner.dialect.syntax.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;

/** One connection's view of a lake. Any thread may use it, and it outlives any failure. */
public final class Session implements InformationSchema.Contents, AutoCloseable {
  private final Settings settings;
  private final MemoryBudget memory;
  private final LastQuery lastQuery = new LastQuery();
  private final Schemas schemas;
  private final Plans plans;
  private volatile boolean readOnly;

  private Session(Settings settings, Cancellation cancellation) {
    this.settings = settings;
    this.readOnly = !settings.write();
    this.memory = new MemoryBudget(settings.memoryLimit(), settings.tempDir());
    Model model =
        Model.open(settings.location(), settings.lake(), newContext(cancellation, new Counters()));
    this.schemas =
        new Schemas(
            model,
            settings.pushdown(),
            settings.zone(),
            settings.period(),
            lastQuery,
            new InformationSchema(this));
    this.plans = new Plans(schemas);
  }

  public static Session open(Settings settings) {
    return open(settings, Duration.ZERO);
  }

  /** The same, waiting no longer than this for a remote location. Zero is no limit. */
  public static Session open(Settings settings, Duration timeout) {
    try {
      return Failures.translating(() -> new Session(settings, new Cancellation(timeout)));
    } catch (InlayException e) {
      if (e.code() != ErrorCode.TIMEOUT) {
        throw e;
      }
      throw new InlayException(
          ErrorCode.TIMEOUT,
          "Connecting to %s ran past the login timeout of %s s"
              .formatted(Secrets.hide(settings.location()), timeout.toSeconds()));
    }
  }

  /** Checks the syntax. Names and types are checked when the query is first used. */
  public Query prepare(String sql) {
    return prepare(sql, Cancellation.none());
  }

  /** The same, as part of an execution that can be stopped. */
  public Query prepare(String sql, Cancellation cancellation) {
    Statement statement = Failures.translating(() -> plans.parse(sql, cancellation));
    Command command = statement.command();
    if (command instanceof Command.Summarize summarize) {
      return new SummaryQuery(this, summarize.rows(), defaultSchema());
    }
    if (command instanceof Command.Write write) {
      return new WriteQuery(this, statement, write, defaultSchema());
    }
    return command == null
        ? new PreparedQuery(this, statement, defaultSchema(), ScanRequest.NO_LIMIT)
        : new CommandQuery(this, sql, command);
  }

  /**
   * The tables and views that are there now, those of {@code sys} among them, by schema and name.
   */
  public List<TableName> tables() {
    return tables(newContext());
  }

  @Override
  public List<TableName> tables(QueryContext context) {
    return Failures.translating(() -> schemas.tables(table -> true, context));
  }

  /** Those of them that are wanted. No file is opened for the sake of the others. */
  public List<TableName> tables(Predicate<TableName> wanted) {
    return Failures.translating(() -> schemas.tables(wanted, newContext()));
  }

  public List<String> schemas() {
    return schemas(newContext());
  }

  @Override
  public List<String> schemas(QueryContext context) {
    return Failures.translating(() -> schemas.names(context));
  }

  /** See {@link Schemas#loadAhead}. */
  public void loadAhead(List<TableName> tables) {
    loadAhead(tables, newContext());
  }

  @Override
  public void loadAhead(List<TableName> tables, QueryContext context) {
    schemas.loadAhead(tables, context);
  }

  /**
   * The mode that was last asked for. At first it is read-only unless the settings allow writes.
   */
  public boolean isReadOnly() {
    return readOnly;
  }

  /** True refuses writes from now on. False allows no more than the settings do. */
  public void setReadOnly(boolean readOnly) {
    this.readOnly = readOnly;
  }

  public boolean mayWrite() {
    return settings.write() && !readOnly;
  }

  /** The schema in which a bare name is looked up. */
  public String defaultSchema() {
    return schemas.defaultSchema();
  }

  /** Changes the default schema, for statements that are prepared from now on. */
  public void use(String schema) {
    schemas.use(schema, newContext());
  }

  @Override
  public boolean isView(TableName table) {
    return schemas.isView(table);
  }

  public List<Field> columns(TableName table) {
    return columns(table, newContext());
  }

  @Override
  public List<Field> columns(TableName table, QueryContext context) {
    if (isView(table)) {
      return select("TABLE " + quoted(table.schema()) + "." + quoted(table.name()), defaultSchema())
          .columns(List.of(), context);
    }
    return source(table, context).columns();
  }

  public List<IndexCoverage> indexes(TableName table) {
    return Failures.translating(() -> schemas.indexes(table, newContext()));
  }

  /** The columns that a table gives only when they are named. */
  public List<Field> hiddenColumns(TableName table) {
    return isView(table) ? List.of() : source(table, newContext()).hiddenColumns();
  }

  /** Lets go of schemas and plans. Results hold their own files, and are closed on their own. */
  @Override
  public void close() {
    plans.refresh();
  }

  /** Prepares a query that is known not to be a command. */
  PreparedQuery select(String sql, String schema) {
    return new PreparedQuery(
        this,
        Failures.translating(() -> plans.parse(sql, Cancellation.none())),
        schema,
        ScanRequest.NO_LIMIT);
  }

  private Source source(TableName table, QueryContext context) {
    Catalog.Entry entry =
        Failures.translating(
            () ->
                schemas
                    .catalog(defaultSchema(), context)
                    .find(List.of(table.schema(), table.name())));
    if (entry == null) {
      throw new InlayException(ErrorCode.UNKNOWN_TABLE, "Unknown table '" + table + "'");
    }
    return entry.table().source();
  }

  /** For a statement, whose own context must stop and count the listing. */
  Schemas catalog() {
    return schemas;
  }

  static String quoted(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  /**
   * The next statement does not rely on the schema, or the reused listing, that let this one down.
   */
  void noteFailure(InlayException failure) {
    boolean staleListing =
        (failure.code() == ErrorCode.IO || failure.code() == ErrorCode.FILE_CHANGED)
            && !settings.lake().metadataTtl().isZero();
    if (staleListing || failure.code() == ErrorCode.SCHEMA_CHANGED) {
      plans.refresh();
    }
  }

  Settings settings() {
    return settings;
  }

  TemporaryViews views() {
    return schemas.temporaryViews();
  }

  Plans plans() {
    return plans;
  }

  LastQuery lastQuery() {
    return lastQuery;
  }

  Environment newEnvironment(
      Statement statement, List<Constant> parameters, String schema, Cancellation cancellation) {
    if (parameters.size() != statement.parameterCount()) {
      throw new InlayException(
          ErrorCode.MISSING_PARAMETER,
          "The statement has "
              + statement.parameterCount()
              + " parameters, but was given "
              + parameters.size());
    }
    return Environment.of(
        parameters,
        statement.literals(),
        new Expressions(settings.zone(), Instant.now(), schema, cancellation),
        settings.today());
  }

  QueryContext newContext() {
    return newContext(Cancellation.none(), new Counters());
  }

  QueryContext newContext(Cancellation cancellation, Counters counters) {
    return new QueryContext(settings.threads(), memory, cancellation, counters, new Warnings());
  }
}

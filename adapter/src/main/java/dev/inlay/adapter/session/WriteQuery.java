package dev.inlay.adapter.session;

import dev.inlay.adapter.sys.Activity;
import dev.inlay.adapter.sys.Row;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.expression.Constant;
import dev.inlay.engine.expression.Expressions;
import dev.inlay.engine.plan.Plan;
import dev.inlay.engine.runtime.Cancellation;
import dev.inlay.engine.runtime.Counters;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.source.ScanRequest;
import dev.inlay.engine.source.Source;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.lake.catalog.Destination;
import dev.inlay.lake.catalog.TablePlace;
import dev.inlay.lake.optimize.Goal;
import dev.inlay.lake.optimize.Optimizer;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.storage.address.Address;
import dev.inlay.lake.write.Copy;
import dev.inlay.lake.write.ManagedCopy;
import dev.inlay.lake.write.Sweep;
import dev.inlay.lake.write.WriteOptions;
import dev.inlay.planner.QueryPlan;
import dev.inlay.planner.dialect.Catalog;
import dev.inlay.planner.dialect.operator.Environment;
import dev.inlay.planner.dialect.syntax.Command;
import dev.inlay.planner.dialect.syntax.Statement;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Carries out COPY, OPTIMIZE, VACUUM or an index statement. The result is one row of counts.
 *
 * @param schema the session's default when the statement was prepared
 */
record WriteQuery(Session session, Statement statement, Command.Write command, String schema)
    implements Query {
  @Override
  public int parameterCount() {
    return statement.parameterCount();
  }

  @Override
  public boolean writes() {
    return true;
  }

  @Override
  public boolean countsRows() {
    return command instanceof Command.Copy;
  }

  @Override
  public List<Field> columns(List<Constant> parameters) {
    if (command instanceof Command.Optimize) {
      return counts("files_before", "bytes_before", "files_after", "bytes_after");
    }
    if (command instanceof Command.CreateIndex) {
      return counts("files_built", "files_renewed", "files_unchanged");
    }
    if (command instanceof Command.DropIndex) {
      return counts("files_dropped", "files_unchanged");
    }
    return countsRows() ? counts("Count") : counts("files_removed", "bytes_removed");
  }

  @Override
  public Result execute(List<Constant> parameters, Cancellation cancellation, Counters counters) {
    requireWrite();
    Statement bound = command instanceof Command.Copy copy ? copy.rows() : statement;
    Environment environment = session.newEnvironment(bound, parameters, schema, cancellation);
    QueryContext context = session.newContext(cancellation, counters);
    Activity activity = new Activity(statement.sql(), counters);
    try {
      Row report = Failures.translating(() -> run(environment, context));
      return RunningResult.of(columns(parameters), List.of(report), context, activity);
    } finally {
      // Even a write that failed may have finished the work of a dead one.
      session.plans().refresh();
      activity.finish();
      session.lastQuery().record(activity);
    }
  }

  private Row run(Environment environment, QueryContext context) {
    if (command instanceof Command.Optimize optimize) {
      return optimize(optimize, environment, context);
    }
    if (command instanceof Command.CreateIndex create) {
      return new IndexChange(session, schema, environment.parameters(), context).create(create);
    }
    if (command instanceof Command.DropIndex drop) {
      return new IndexChange(session, schema, environment.parameters(), context).drop(drop);
    }
    if (command instanceof Command.Copy copy) {
      return Row.of(session.plans().withRetry(context, () -> copy(copy, environment, context)));
    }
    List<StoredFile> removed = vacuum((Command.Vacuum) command, context);
    return Row.of((long) removed.size(), removed.stream().mapToLong(StoredFile::size).sum());
  }

  private long copy(Command.Copy copy, Environment environment, QueryContext context) {
    WriteOptions options = OptionReader.read(copy);
    List<String> paths = copy.target().paths(environment.parameters());
    if (paths.size() > 1) {
      throw new InlayException(ErrorCode.TYPE_MISMATCH, "COPY writes to one path, not to a list");
    }
    Destination target = session.catalog().lakeOf(schema).destination(paths.get(0), context);
    QueryPlan planned =
        session.plans().plan(copy.rows(), ScanRequest.NO_LIMIT, environment, context);
    return planned.onFittingStack(
        () -> {
          Plan plan = planned.bind(environment);
          List<Field> columns = PreparedQuery.columns(planned, plan);
          Expressions expressions = environment.expressions();
          return ManagedCopy.isAskedBy(options)
              ? new ManagedCopy(plan, columns, target, options, expressions, context).run()
              : new Copy(plan, columns, target, options, expressions, context).run();
        });
  }

  private List<StoredFile> vacuum(Command.Vacuum vacuum, QueryContext context) {
    session.plans().refresh();
    TablePlace place;
    try {
      place = session.catalog().place(vacuum.table(), schema, context);
    } catch (InlayException e) {
      Destination remains =
          e.code() == ErrorCode.UNKNOWN_TABLE
              ? session.catalog().unfinished(vacuum.table(), schema, context)
              : null;
      if (remains == null) {
        throw e;
      }
      return Sweep.run(
          remains.address(),
          remains.boundary(),
          remains.sidecarPlaces(),
          vacuum.retention(),
          context);
    }
    Address table = new Address(place.entry().storage(), place.entry().path());
    return Sweep.run(table, place.boundary(), place.sidecars(), vacuum.retention(), context);
  }

  private Row optimize(Command.Optimize optimize, Environment environment, QueryContext context) {
    WriteOptions options = OptionReader.read(optimize);
    session.plans().refresh();
    TablePlace place = session.catalog().place(optimize.table(), schema, context);
    Catalog catalog = session.catalog().catalog(schema, context);
    Source table = Objects.requireNonNull(catalog.find(optimize.table())).table().source();
    List<Goal.Key> order =
        Stream.concat(
                optimize.orderBy().stream()
                    .map(key -> new Goal.Key(key.column(), key.descending(), key.nullsFirst())),
                optimize.zorderBy().stream().map(column -> new Goal.Key(column, false, false)))
            .toList();
    Optimizer optimizer =
        new Optimizer(
            place, table, new Goal(order, !optimize.zorderBy().isEmpty(), options), context);
    Optimizer.Outcome outcome =
        optimizer.run(
            optimize.condition() == null
                ? Optimizer.Choice.ALL
                : new PartitionChoice(
                    optimize,
                    optimizer.partitionKeys(),
                    catalog,
                    query ->
                        session.newEnvironment(
                            query, environment.parameters(), schema, context.cancellation()),
                    context));
    return Row.of(
        outcome.filesBefore(), outcome.bytesBefore(), outcome.filesAfter(), outcome.bytesAfter());
  }

  private void requireWrite() {
    if (!session.mayWrite()) {
      throw new InlayException(
          ErrorCode.READ_ONLY,
          command.verb()
              + " changes files, but the connection is read-only. "
              + (session.settings().write()
                  ? "It has write=true, so setReadOnly(false) allows that"
                  : "Connect with write=true to allow that"));
    }
  }

  private static List<Field> counts(String... names) {
    return Stream.of(names).map(name -> new Field(name, SimpleType.BIGINT)).toList();
  }
}

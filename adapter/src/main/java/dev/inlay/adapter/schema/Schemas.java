package dev.inlay.adapter.schema;

import dev.inlay.adapter.model.Model;
import dev.inlay.adapter.model.Model.Schema;
import dev.inlay.adapter.model.Model.ViewDefinition;
import dev.inlay.adapter.schema.SearchPath.Reading;
import dev.inlay.adapter.sys.Indexes;
import dev.inlay.adapter.sys.InformationSchema;
import dev.inlay.adapter.sys.LastQuery;
import dev.inlay.adapter.sys.SystemTables;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.error.Suggestions;
import dev.inlay.engine.period.Period;
import dev.inlay.engine.runtime.Product;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.catalog.Destination;
import dev.inlay.lake.catalog.IndexCoverage;
import dev.inlay.lake.catalog.Lake;
import dev.inlay.lake.catalog.LakeTable;
import dev.inlay.lake.catalog.RefusedVersion;
import dev.inlay.lake.catalog.TableIndexes;
import dev.inlay.lake.catalog.TableName;
import dev.inlay.lake.catalog.TablePlace;
import dev.inlay.lake.format.FormatChoice;
import dev.inlay.lake.layout.folder.ManagedFolder;
import dev.inlay.lake.managed.ListedFiles;
import dev.inlay.lake.scan.TableSource;
import dev.inlay.lake.storage.Background;
import dev.inlay.planner.dialect.Catalog;
import dev.inlay.planner.dialect.View;
import dev.inlay.planner.dialect.syntax.InspectionOperator;
import dev.inlay.planner.rel.SourceTable;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Every table and view that one session can name: those of its model, and those of sys. */
public final class Schemas {
  private static final Comparator<TableName> ORDER =
      Comparator.comparing(TableName::schema).thenComparing(TableName::name);

  /** Each holds its table's whole listing until its schema is found. */
  private static final int TABLES_AT_ONCE = 32;

  private final Model model;
  private final boolean pushdown;
  private final ZoneId zone;
  private final @Nullable Period defaultPeriod;
  private final LastQuery lastQuery;
  private final InformationSchema information;
  private final TemporaryViews temporaryViews = new TemporaryViews();
  private volatile String defaultSchema;

  public Schemas(
      Model model,
      boolean pushdown,
      ZoneId zone,
      @Nullable Period defaultPeriod,
      LastQuery lastQuery,
      InformationSchema information) {
    this.model = model;
    this.pushdown = pushdown;
    this.zone = zone;
    this.defaultPeriod = defaultPeriod;
    this.lastQuery = lastQuery;
    this.information = information;
    this.defaultSchema = model.defaultSchema().name();
  }

  public TemporaryViews temporaryViews() {
    return temporaryViews;
  }

  public String defaultSchema() {
    return defaultSchema;
  }

  /** Has bare names looked up in this schema first. */
  public void use(String schema, QueryContext context) {
    if (!schema.equals(defaultSchema)) {
      defaultSchema = named(schema, context);
    }
  }

  /** The stored spelling of a schema's name. It may start with the catalog's. */
  public String named(String schema, QueryContext context) {
    List<String> known = names(context);
    return spelling(schema, known)
        .or(() -> spelling(Model.below(Product.CATALOG, schema), known))
        .orElseThrow(
            () ->
                new InlayException(
                    ErrorCode.UNKNOWN_TABLE,
                    "Unknown schema '" + schema + "'." + Suggestions.hint(schema, known)));
  }

  /** The schemas in order. Those of the model are there even when they have no table. */
  public List<String> names(QueryContext context) {
    Set<String> names = new TreeSet<>();
    model.schemas().forEach(schema -> names.add(schema.name()));
    tables(table -> true, context).forEach(table -> names.add(table.schema()));
    return List.copyOf(names);
  }

  /** The wanted tables and views that are there now, by schema and name. */
  public List<TableName> tables(Predicate<TableName> wanted, QueryContext context) {
    Set<TableName> names = new TreeSet<>(ORDER);
    for (Schema schema : model.schemas()) {
      schema.views().forEach(view -> names.add(new TableName(schema.name(), view.name())));
      for (TableName table : tablesOf(schema, wanted, context)) {
        boolean hidden =
            table.schema().equals(TableName.MAIN)
                && new Reading(schema, List.of(table.name())).view() != null;
        if (!hidden) {
          names.add(SearchPath.qualify(schema, table));
        }
      }
    }
    names.addAll(temporaryViews.names());
    names.addAll(SystemTables.NAMES);
    return names.stream().filter(wanted).toList();
  }

  /**
   * Finds the schemas of remote tables together, for a caller who will ask for them one by one. A
   * failure is left for then.
   */
  public void loadAhead(List<TableName> tables, QueryContext context) {
    if (tables.size() < 2
        || model.schemas().stream().noneMatch(schema -> schema.tables().isRemote())) {
      return;
    }
    for (int from = 0; from < tables.size(); from += TABLES_AT_ONCE) {
      Catalog catalog = catalog(defaultSchema, context.afresh());
      Background.forEach(
          tables.subList(from, Math.min(from + TABLES_AT_ONCE, tables.size())),
          table -> {
            try {
              catalog.find(List.of(table.schema(), table.name()));
            } catch (RuntimeException e) {
              context.cancellation().check();
            }
          });
    }
  }

  public boolean isView(TableName table) {
    return temporaryViews.names().contains(table)
        || model.schemas().stream()
            .filter(schema -> schema.name().equals(table.schema()))
            .anyMatch(schema -> new Reading(schema, List.of(table.name())).view() != null);
  }

  /** The catalog for one statement, to whose context any reading of folders and footers counts. */
  public Catalog catalog(String home, QueryContext context) {
    return new Scope(home, temporaryViews, context);
  }

  /** The indexes of a table. One that cannot be read shows none, and leaves a warning. */
  public List<IndexCoverage> indexes(TableName table, QueryContext statement) {
    QueryContext context = statement.afresh();
    List<String> name = List.of(table.schema(), table.name());
    try {
      if (isView(table) || SystemTables.NAMES.contains(table) || !mayHaveSidecars(name, context)) {
        return List.of();
      }
      Catalog.Entry entry = catalog(defaultSchema, context).find(name);
      return entry != null && entry.table().source() instanceof TableSource source
          ? new TableIndexes(source, context).coverage()
          : List.of();
    } catch (InlayException e) {
      context.cancellation().check();
      context.warnings().add("Cannot list the indexes of " + table + ": " + e.getMessage());
      return List.of();
    }
  }

  /** Spares a table without any the reading of its schema. */
  private boolean mayHaveSidecars(List<String> name, QueryContext context) {
    return new SearchPath(model.schemas(), defaultSchema)
        .readings(name).stream()
            .anyMatch(
                reading -> reading.schema().tables().mayHaveSidecars(reading.name(), context));
  }

  /** Where a table lies, for a statement that changes its files. A managed one is refused. */
  public TablePlace place(List<String> name, String home, QueryContext context) {
    return new Scope(home, temporaryViews, context).place(name);
  }

  /** Where an unfinished write or a deleted table of this name has left files, or null. */
  public @Nullable Destination unfinished(List<String> name, String home, QueryContext context) {
    for (Reading reading : new SearchPath(model.schemas(), home).readings(name)) {
      Lake lake = reading.schema().tables().lake();
      Destination found = lake == null ? null : lake.unfinished(reading.name(), context);
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  /** The lake that a statement's paths start from. */
  public Lake lakeOf(String home) {
    Schema schema = new SearchPath(model.schemas(), home).owner();
    Lake lake = schema == null ? null : schema.tables().lake();
    if (lake == null) {
      throw new InlayException(
          ErrorCode.INVALID_QUERY,
          "A path needs a directory to start from, and the schema " + home + " has none");
    }
    return lake;
  }

  /** Forgets the schema of every table. */
  public void refresh() {
    ListedFiles.forget();
    model.schemas().forEach(schema -> schema.tables().refresh());
  }

  /** Forgets the schema of each table that a name may mean. */
  public void refresh(List<String> name, QueryContext context) {
    ListedFiles.forget();
    for (Reading reading : new SearchPath(model.schemas(), defaultSchema()).readings(name)) {
      reading.schema().tables().refresh(reading.name(), context);
    }
  }

  /** An exact spelling wins. */
  private static Optional<String> spelling(@Nullable String schema, List<String> known) {
    return known.stream()
        .filter(name -> name.equalsIgnoreCase(schema))
        .min(Comparator.comparing(name -> !name.equals(schema)));
  }

  /** A schema whose directory has gone does not hide the others. Using it says what is wrong. */
  private List<TableName> tablesOf(
      Schema schema, Predicate<TableName> wanted, QueryContext context) {
    try {
      return schema
          .tables()
          .tables(table -> wanted.test(SearchPath.qualify(schema, table)), context);
    } catch (InlayException e) {
      context.cancellation().check();
      if (model.schemas().size() == 1) {
        throw e;
      }
      return List.of();
    }
  }

  /** The catalog as seen from one schema. A view of the model sees no temporary view. */
  private final class Scope implements Catalog {
    private final SearchPath path;
    private final TemporaryViews temporary;
    private final QueryContext context;

    Scope(String home, TemporaryViews temporary, QueryContext context) {
      this.temporary = temporary;
      this.path = new SearchPath(model.schemas(), home);
      this.context = context;
    }

    @Override
    public @Nullable Entry find(List<String> name) {
      return findTable(withoutCatalog(name));
    }

    @Override
    public @Nullable View view(List<String> name) {
      return findView(withoutCatalog(name));
    }

    TablePlace place(List<String> name) {
      String spelled = String.join(".", name);
      if (view(name) != null) {
        throw new InlayException(
            ErrorCode.INVALID_QUERY, "'" + spelled + "' is a view, so it has no files of its own");
      }
      for (Reading reading : path.readings(withoutCatalog(name))) {
        TablePlace place = reading.schema().tables().place(reading.name(), context);
        if (place != null) {
          ManagedFolder.refuseChange(place.entry(), context);
          return place;
        }
      }
      throw find(name) != null
          ? new InlayException(
              ErrorCode.INVALID_QUERY, "'" + spelled + "' is a system table, so it has no files")
          : new InlayException(
              ErrorCode.UNKNOWN_TABLE,
              "Unknown table '" + spelled + "'." + Suggestions.hint(spelled, names()));
    }

    /** A name may start with the catalog's, unless a schema of that name answers for it. */
    private List<String> withoutCatalog(List<String> name) {
      boolean qualified =
          name.size() > 1
              && name.get(0).equalsIgnoreCase(Product.CATALOG)
              && findView(name) == null
              && findTable(name) == null;
      return qualified ? name.subList(1, name.size()) : name;
    }

    private @Nullable Entry findTable(List<String> name) {
      String qualified = (name.size() == 1 ? path.home() + "." : "") + String.join(".", name);
      if (qualified.equalsIgnoreCase(LastQuery.NAME.toString())) {
        return new Entry(lastQuery.table(), List.of());
      }
      if (qualified.equalsIgnoreCase(Indexes.NAME.toString())) {
        return new Entry(
            Indexes.table(own -> tables(any -> true, own), Schemas.this::indexes), List.of());
      }
      SourceTable described = information.find(name);
      return described == null ? firstTable(path.readings(name)) : new Entry(described, List.of());
    }

    private @Nullable View findView(List<String> name) {
      String bare = TemporaryViews.nameOf(name);
      TemporaryViews.Definition created = bare == null ? null : temporary.find(bare);
      if (created != null) {
        return new View(
            TemporaryViews.SCHEMA + "." + created.name(),
            created.sql(),
            new Scope(created.home(), temporary, context),
            "CREATE VIEW");
      }
      List<Reading> readings = path.readings(name);
      for (int i = 0; i < readings.size(); i++) {
        ViewDefinition view = readings.get(i).view();
        if (view != null && firstTable(readings.subList(0, i)) == null) {
          return new View(
              new TableName(readings.get(i).schema().name(), view.name()).toString(),
              view.sql(),
              new Scope(view.path(), new TemporaryViews(), context),
              view.place().toString());
        }
      }
      return null;
    }

    @Override
    public Entry read(List<String> paths, @Nullable String format, Map<String, Object> options) {
      FormatChoice choice = format == null ? null : new FormatChoice(format, options);
      LakeTable table = lakeOf(path.home()).tableOf(paths, choice, context);
      return LakeTables.entry(table.name(), table, pushdown, context);
    }

    @Override
    public Entry inspect(String function, List<String> paths, List<String> table) {
      if (InspectionOperator.HISTORY.contains(function)) {
        return new History(this, function).entry(paths, table);
      }
      Schema schema = path.owner();
      Lake lake = schema == null ? null : schema.tables().lake();
      return new Inspections(this, lake, context).entry(function, paths, table, zone, pushdown);
    }

    @Override
    public Versions versionsDespite(InlayException error) {
      return LakeTables.versions(RefusedVersion.behind(error), pushdown, context);
    }

    @Override
    public @Nullable Period defaultPeriod() {
      return defaultPeriod;
    }

    @Override
    public List<String> names() {
      List<String> names = new ArrayList<>();
      for (TableName table : tables(any -> true, context)) {
        names.add(table.toString());
        if (!table.schema().equals(TableName.MAIN)
            && table.schema().equalsIgnoreCase(path.home())) {
          names.add(table.name());
        }
      }
      return names;
    }

    private @Nullable Entry firstTable(List<Reading> readings) {
      for (Reading reading : readings) {
        LakeTable table = reading.schema().tables().table(reading.name(), context);
        if (table != null) {
          return LakeTables.entry(
              SearchPath.qualify(reading.schema(), table.name()),
              table,
              pushdown && reading.schema().tables().pushdown(),
              context);
        }
      }
      return null;
    }
  }
}

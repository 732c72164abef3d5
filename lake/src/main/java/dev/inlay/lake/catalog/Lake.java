package dev.inlay.lake.catalog;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.source.Source;
import dev.inlay.engine.source.TableEstimate;
import dev.inlay.engine.type.Field;
import dev.inlay.lake.format.FileFormat;
import dev.inlay.lake.format.FileFormats;
import dev.inlay.lake.format.FormatChoice;
import dev.inlay.lake.index.SidecarPlaces;
import dev.inlay.lake.index.Sidecars;
import dev.inlay.lake.layout.DataFile;
import dev.inlay.lake.layout.DateKeys;
import dev.inlay.lake.layout.FileLayout;
import dev.inlay.lake.layout.Layout;
import dev.inlay.lake.layout.Survey;
import dev.inlay.lake.layout.folder.Declaration;
import dev.inlay.lake.layout.folder.FolderLayout;
import dev.inlay.lake.layout.folder.ManagedFolder;
import dev.inlay.lake.layout.folder.NamedPaths;
import dev.inlay.lake.managed.ManagedTable;
import dev.inlay.lake.managed.TableFolder;
import dev.inlay.lake.managed.TableFormat;
import dev.inlay.lake.managed.TableVersion;
import dev.inlay.lake.parquet.ParquetFormat;
import dev.inlay.lake.scan.TableSource;
import dev.inlay.lake.schema.SchemaMerger;
import dev.inlay.lake.storage.Boundary;
import dev.inlay.lake.storage.Entry;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.ListingCache;
import dev.inlay.lake.storage.Secrets;
import dev.inlay.lake.storage.Storage;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.storage.address.Address;
import dev.inlay.lake.text.csv.Csv;
import dev.inlay.lake.text.jsonl.Jsonl;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The tables in one location. Any thread may use it. */
public final class Lake {
  /** The formats that need no connector. Within a partition the first wins. */
  public static final List<FileFormat> FORMATS =
      List.of(ParquetFormat.INSTANCE, Csv.COMMAS, Csv.TABS, Jsonl.FORMAT);

  private static final int MAX_PATH_TABLES = 256;

  private final Storage storage;
  private final String path;
  private final LakeOptions options;
  private final FileFormats formats;
  private final SourceFactory sources;
  private final SidecarPlaces sidecarPlaces;

  /** By each spelling that has been asked for, so that asking again costs no listing. */
  private final Map<List<String>, LakeTable> bySpelling = new ConcurrentHashMap<>();

  private final Map<TableName, LakeTable> byName = new ConcurrentHashMap<>();

  private final Map<PathsKey, LakeTable> byPaths = new ConcurrentHashMap<>();

  private record PathsKey(List<String> paths, @Nullable FormatChoice format) {}

  /** Makes the scan of a table. */
  interface SourceFactory {
    Source create(
        String name,
        List<Field> columns,
        Layout layout,
        Supplier<TableEstimate> estimates,
        Sidecars sidecars);
  }

  Lake(Entry root, LakeOptions options, List<FileFormat> formats, SourceFactory sources) {
    this.storage =
        options.metadataTtl().isZero() || !root.storage().hasFolders()
            ? root.storage()
            : new ListingCache(root.storage(), options.metadataTtl(), System::nanoTime);
    this.path = root.path();
    this.options = options;
    this.formats = new FileFormats(formats);
    this.sources = sources;
    this.sidecarPlaces = SidecarPlaces.of(options.index(), options.storage());
  }

  /** Opens a path or a URI. Beyond checking that it exists, this reads nothing. */
  public static Lake open(String location, LakeOptions options) {
    return open(location, options, QueryContext.unlimited(1));
  }

  /** The same, for as long as the context allows. */
  public static Lake open(String location, LakeOptions options, QueryContext context) {
    return open(Address.of(location, options.storage()), options, context);
  }

  private static Lake open(Address location, LakeOptions options, QueryContext context) {
    return new Lake(
        location.require(context),
        options,
        FORMATS,
        (name, columns, layout, estimates, sidecars) ->
            new TableSource(
                name, columns, layout, estimates, options.skipCorruptFiles(), sidecars));
  }

  public boolean isRemote() {
    return storage.isRemote();
  }

  /** The tables that are there now, by schema and name. An unreadable one is listed too. */
  public List<TableName> tables(QueryContext context) {
    return tables(table -> true, context);
  }

  /** Those of them that are wanted. No footer is read for the sake of the others. */
  public List<TableName> tables(Predicate<TableName> wanted, QueryContext context) {
    return finder(context).all(wanted);
  }

  /**
   * The table with this name in any case, such as {@code [orders]}, {@code [a, b, c]} or {@code
   * [a.b, c]}, or null. Its schema is found at first use, and kept until a refresh.
   */
  public @Nullable LakeTable table(List<String> name, QueryContext context) {
    LakeTable table = bySpelling.get(name);
    if (table != null) {
      return table;
    }
    TableFinder finder = finder(context);
    TableFinder.Found found = finder.find(name);
    if (found == null) {
      return null;
    }
    table = byName.get(found.name());
    if (table == null) {
      table =
          load(found.name(), found.entry(), finder, Declaration.NONE, boundary(context), context);
      byName.put(found.name(), table);
    }
    bySpelling.put(List.copyOf(name), table);
    return table;
  }

  /**
   * The table that a statement names by files, folders and patterns, which are relative to the
   * location and confined to it. Its schema is kept like any other.
   */
  public LakeTable tableOf(List<String> paths, QueryContext context) {
    return tableOf(paths, null, context);
  }

  /** The same, with the files read in one format if that is given. */
  public LakeTable tableOf(
      List<String> paths, @Nullable FormatChoice format, QueryContext context) {
    PathsKey key = new PathsKey(List.copyOf(paths), format);
    LakeTable table = byPaths.get(key);
    if (table == null) {
      String name = Secrets.hide("'" + String.join("', '", paths) + "'");
      table =
          load(
              new TableName(TableName.MAIN, name),
              name,
              survey(
                  paths,
                  boundary(context),
                  new Declaration(Declaration.Style.DETECTED, List.of(), format),
                  context),
              context);
      if (byPaths.size() >= MAX_PATH_TABLES) {
        byPaths.clear();
      }
      byPaths.put(key, table);
    }
    return table;
  }

  /** The files of such a table. No footer is read, so their columns need not agree. */
  public Layout layoutOf(List<String> paths, QueryContext context) {
    return survey(paths, boundary(context), Declaration.NONE, context).layout();
  }

  /** Whether any file of the table at this place has a sidecar. Its footers are not read. */
  public boolean hasSidecars(TablePlace table, QueryContext context) {
    List<DataFile> files = survey(table.entry(), Declaration.NONE, context).files();
    Sidecars sidecars = new Sidecars(sidecarPlaces, 0, storage, files);
    return files.stream()
        .anyMatch(file -> sidecars.mayExist(file) && sidecars.find(file, context) != null);
  }

  public SidecarPlaces sidecarPlaces() {
    return sidecarPlaces;
  }

  public LakeOptions options() {
    return options;
  }

  /**
   * A whole file or folder as one table, whatever its files are called, or the files that a pattern
   * matches. It may lie anywhere. Its schema is not kept.
   */
  public static LakeTable openTable(
      String location,
      TableName name,
      Declaration declaration,
      LakeOptions options,
      QueryContext context) {
    Address whole = Address.of(location, options.storage());
    String pattern = whole.path();
    if (!NamedPaths.isPattern(pattern) || whole.find(context) != null) {
      Lake lake = open(whole, options, context);
      Entry root = lake.root(context);
      ManagedFolder.refuseInside(root, context);
      return lake.load(name, root, lake.finder(context), declaration, Boundary.OPEN, context);
    }
    String start = pattern;
    while (NamedPaths.isPattern(start) && whole.storage().find(start, context) == null) {
      start = new Folder(whole.storage(), start).parent().path();
    }
    Lake lake = open(new Address(whole.storage(), start), options, context);
    List<String> rest = List.of(pattern.substring(start.length()).replaceFirst("^/", ""));
    return lake.load(
        name, pattern, lake.survey(rest, Boundary.OPEN, declaration, context), context);
  }

  /** Where the table with this name lies, or null. No footer is read. */
  public @Nullable TablePlace place(List<String> name, QueryContext context) {
    TableFinder.Found found = finder(context).find(name);
    return found == null ? null : new TablePlace(found.entry(), boundary(context), sidecarPlaces);
  }

  /** Where a statement's path leads. It is relative to the location, and confined to it. */
  public Destination destination(String written, QueryContext context) {
    if (written.isBlank()) {
      throw new InlayException(ErrorCode.INVALID_ARGUMENT, "The path to write to is empty");
    }
    Boundary boundary = boundary(context);
    Address address = namedPaths(boundary, Declaration.NONE, context).resolve(written);
    boundary.check(address.path());
    FileFormat format =
        written.endsWith("/")
            ? null
            : formats.byName(new Folder(address.storage(), address.path()).name());
    return new Destination(this, address, boundary, format, context);
  }

  /** Where an unfinished write or a deleted table of this name has left files, or null. */
  public @Nullable Destination unfinished(List<String> name, QueryContext context) {
    Address address = finder(context).findUnfinished(name);
    return address == null
        ? null
        : new Destination(this, address, boundary(context), null, context);
  }

  /** Forgets every schema and listing. */
  public void refresh() {
    storage.forgetListings(QueryContext.unlimited(1));
    byName.clear();
    bySpelling.clear();
    byPaths.clear();
  }

  /** Forgets the listings, and the schema of the table with this name. */
  public void refresh(List<String> name, QueryContext context) {
    storage.forgetListings(context);
    TableFinder.Found found = finder(context).find(name);
    LakeTable known = bySpelling.get(name);
    Predicate<LakeTable> isStale =
        table ->
            (found != null && table.name().equals(found.name()))
                || (known != null && table.name().equals(known.name()));
    byName.values().removeIf(isStale);
    bySpelling.values().removeIf(isStale);
  }

  FileFormats formats() {
    return formats;
  }

  Entry root(QueryContext context) {
    Entry root = storage.findToScan(path, context);
    if (root == null) {
      throw new InlayException(ErrorCode.BAD_LOCATION, path + " no longer exists");
    }
    return root;
  }

  private Boundary boundary(QueryContext context) {
    return options.externalPaths() ? Boundary.OPEN : Boundary.around(root(context));
  }

  TableFinder finder(QueryContext context) {
    return new TableFinder(root(context), formats, options, sidecarPlaces, context);
  }

  private LakeTable load(
      TableName name,
      Entry entry,
      TableFinder finder,
      Declaration declaration,
      Boundary boundary,
      QueryContext context) {
    if (entry instanceof Folder folder) {
      TableFormat format = finder.contents(folder).tableFormat();
      if (format != null) {
        ManagedTable table = format.open(new TableFolder(folder, boundary, options.storage()));
        return ManagedTables.load(name, table, TableVersion.LATEST, options, context);
      }
    }
    return load(name, entry.path(), survey(entry, declaration, context), context);
  }

  private LakeTable load(TableName name, String place, Survey survey, QueryContext context) {
    Layout layout = survey.layout();
    List<Field> columns = new ArrayList<>(fileSchemas(survey, context).merge());
    DateKeys dateKeys = layout.dateKeys(columns.size());
    columns.addAll(layout.partitionKeys());
    if (columns.isEmpty() && survey.files().isEmpty()) {
      throw new InlayException(ErrorCode.UNKNOWN_TABLE, place + " holds no data files");
    }
    List<Field> all = List.copyOf(columns);
    List<DataFile> described = Footers.sample(survey.files(), options.schemaFiles());
    Source source =
        sources.create(
            name.toString(),
            all,
            layout,
            new SampledEstimate(all, survey.files(), described),
            new Sidecars(sidecarPlaces, options.index().maxSelectivity(), storage, survey.files()));
    return new LakeTable(name, all, layout.partitionKeys().size(), source, dateKeys);
  }

  private Survey survey(
      List<String> paths, Boundary boundary, Declaration declaration, QueryContext context) {
    return namedPaths(boundary, declaration, context).survey(paths, context);
  }

  private NamedPaths namedPaths(Boundary boundary, Declaration declaration, QueryContext context) {
    Entry root = root(context);
    Folder base = root instanceof Folder folder ? folder : root.parent();
    return new NamedPaths(base, boundary, formats, declaration, options.storage());
  }

  private Survey survey(Entry entry, Declaration declaration, QueryContext context) {
    FileFormats chosen = formats.choose(declaration.format());
    if (entry instanceof StoredFile file) {
      if (declaration.needsFolders()) {
        throw new InlayException(
            ErrorCode.BAD_MODEL, file.path() + " is a file, so it has no partition keys");
      }
      return FileLayout.survey(storage, file, chosen.ofNamed(file, context));
    }
    return FolderLayout.survey((Folder) entry, chosen, declaration, context);
  }

  SchemaMerger fileSchemas(Survey survey, QueryContext context) {
    // A partition that has no reader fails only the scans that come to it, unless all are so.
    List<DataFile> readable = new ArrayList<>(survey.files());
    readable.removeIf(file -> !FileFormats.isReadable(file.format()));
    List<DataFile> sample =
        Footers.sample(readable.isEmpty() ? survey.files() : readable, options.schemaFiles());
    List<Footers.Columns> schemas = Footers.read(sample, options.skipCorruptFiles(), context);
    if (options.skipCorruptFiles() && schemas.stream().allMatch(file -> file.fields().isEmpty())) {
      // Any sound file will do. If there is none, the first one's error stands.
      sample = Footers.firstSound(readable, context).map(List::of).orElse(sample);
      schemas = Footers.read(sample, false, context);
    }
    SchemaMerger merger = new SchemaMerger();
    for (int i = 0; i < sample.size(); i++) {
      List<Field> columns = new ArrayList<>(schemas.get(i).fields());
      for (Field key : survey.layout().partitionKeys()) {
        columns.removeIf(column -> column.name().equalsIgnoreCase(key.name()));
      }
      merger.add(sample.get(i).file().path(), columns, schemas.get(i).typing());
    }
    return merger;
  }
}

package dev.inlay.lake.catalog;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.format.FileFormat;
import dev.inlay.lake.format.FileFormats;
import dev.inlay.lake.format.FormatChoice;
import dev.inlay.lake.index.SidecarPlaces;
import dev.inlay.lake.index.Sidecars;
import dev.inlay.lake.layout.DataFile;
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
  private final PlainTables plain;
  private final SidecarPlaces sidecarPlaces;

  /** By each spelling that has been asked for, so that asking again costs no listing. */
  private final Map<List<String>, LakeTable> bySpelling = new ConcurrentHashMap<>();

  private final Map<TableName, LakeTable> byName = new ConcurrentHashMap<>();

  private final Map<PathsKey, LakeTable> byPaths = new ConcurrentHashMap<>();

  private record PathsKey(List<String> paths, @Nullable FormatChoice format) {}

  Lake(
      Entry root,
      LakeOptions options,
      List<FileFormat> formats,
      PlainTables.SourceFactory sources) {
    this.storage =
        options.metadataTtl().isZero() || !root.storage().hasFolders()
            ? root.storage()
            : new ListingCache(root.storage(), options.metadataTtl(), System::nanoTime);
    this.path = root.path();
    this.options = options;
    this.formats = new FileFormats(formats);
    this.sidecarPlaces = SidecarPlaces.of(options.index(), options.storage());
    this.plain = new PlainTables(storage, options, sidecarPlaces, sources);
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
      Entry entry = found.entry();
      TableFormat format = finder.tableFormat(entry);
      table =
          format == null
              ? plain.load(
                  found.name(), entry.path(), survey(entry, Declaration.NONE, context), context)
              : loadManaged(found.name(), format, (Folder) entry, boundary(context), context);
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

  /** The same, read in one format if that is given. It may be a table format. */
  public LakeTable tableOf(
      List<String> paths, @Nullable FormatChoice format, QueryContext context) {
    PathsKey key = new PathsKey(List.copyOf(paths), format);
    LakeTable table = byPaths.get(key);
    if (table == null) {
      table = load(paths, format, context);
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

  /** False if there is no such table, or none of its files has a sidecar. No footer is read. */
  public boolean mayHaveSidecars(List<String> name, QueryContext context) {
    TableFinder finder = finder(context);
    TableFinder.Found table = finder.find(name);
    if (table == null || finder.tableFormat(table.entry()) != null) {
      return table != null;
    }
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
   * matches. It may lie anywhere. Its schema is not kept. {@link LakeTable#at} gives a managed
   * table's other versions.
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
      return plainOrManaged(
          () ->
              lake.plain.load(name, root.path(), lake.survey(root, declaration, context), context),
          () ->
              declaration.format() == null && declaration.keys().isEmpty()
                  ? lake.findManaged(name, root, Boundary.OPEN, context)
                  : null);
    }
    String start = pattern;
    while (NamedPaths.isPattern(start) && whole.storage().find(start, context) == null) {
      start = new Folder(whole.storage(), start).parent().path();
    }
    Lake lake = open(new Address(whole.storage(), start), options, context);
    List<String> rest = List.of(pattern.substring(start.length()).replaceFirst("^/", ""));
    return lake.plain.load(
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

  PlainTables plain() {
    return plain;
  }

  private LakeTable load(List<String> paths, @Nullable FormatChoice format, QueryContext context) {
    TableName name =
        new TableName(TableName.MAIN, Secrets.hide("'" + String.join("', '", paths) + "'"));
    Boundary boundary = boundary(context);
    Supplier<@Nullable LakeTable> managed =
        () -> {
          Entry entry =
              paths.size() == 1
                  ? namedPaths(boundary, Declaration.NONE, context).find(paths.get(0), context)
                  : null;
          return entry == null ? null : findManaged(name, entry, boundary, context);
        };
    if (format != null && ScanFunction.reads(format)) {
      return new ScanFunction(format).apply(name, managed, context);
    }
    Declaration declaration = new Declaration(Declaration.Style.DETECTED, List.of(), format);
    return plainOrManaged(
        () -> plain.load(name, name.name(), survey(paths, boundary, declaration, context), context),
        format == null ? managed : () -> null);
  }

  /** A survey refuses a managed folder as it lists it, so a plain one needs no look beforehand. */
  private static LakeTable plainOrManaged(
      Supplier<LakeTable> plain, Supplier<@Nullable LakeTable> managed) {
    try {
      return plain.get();
    } catch (InlayException e) {
      LakeTable table = e.code() == ErrorCode.UNSUPPORTED ? managed.get() : null;
      if (table == null) {
        throw e;
      }
      return table;
    }
  }

  private @Nullable LakeTable findManaged(
      TableName name, Entry entry, Boundary boundary, QueryContext context) {
    TableFormat format = finder(context).tableFormat(entry);
    return format == null ? null : loadManaged(name, format, (Folder) entry, boundary, context);
  }

  private LakeTable loadManaged(
      TableName name, TableFormat format, Folder folder, Boundary boundary, QueryContext context) {
    ManagedTable table = format.open(new TableFolder(folder, boundary, options.storage()));
    return ManagedTables.load(name, table, TableVersion.LATEST, options, context);
  }

  private Survey survey(
      List<String> paths, Boundary boundary, Declaration declaration, QueryContext context) {
    Survey survey = namedPaths(boundary, declaration, context).survey(paths, context);
    return PathColumns.choose(survey, declaration.format());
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
      Survey survey = FileLayout.survey(storage, file, chosen.ofNamed(file, context));
      return PathColumns.choose(survey, declaration.format());
    }
    Survey survey = FolderLayout.survey((Folder) entry, chosen, declaration, context);
    return PathColumns.choose(survey, declaration.format());
  }
}

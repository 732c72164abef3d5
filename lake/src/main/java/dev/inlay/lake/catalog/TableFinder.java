package dev.inlay.lake.catalog;

import dev.inlay.engine.error.Limit;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.commit.FileWrite;
import dev.inlay.lake.commit.Vacuum;
import dev.inlay.lake.format.FileFormats;
import dev.inlay.lake.format.SidecarNames;
import dev.inlay.lake.index.SidecarPlaces;
import dev.inlay.lake.layout.folder.FolderLayout;
import dev.inlay.lake.layout.folder.ManagedFolder;
import dev.inlay.lake.managed.TableFormat;
import dev.inlay.lake.storage.Background;
import dev.inlay.lake.storage.Entry;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.storage.Trail;
import dev.inlay.lake.storage.address.Address;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Names the tables under a location, for one statement. It opens only what a name leads to. */
final class TableFinder {
  private final Entry root;
  private final FileFormats formats;
  private final LakeOptions options;
  private final SidecarPlaces sidecars;
  private final @Nullable String sidecarMirror;
  private final QueryContext context;
  private final Map<Folder, FolderContents> listed = new HashMap<>();

  /** A table's name, and the file or folder that it is. */
  record Found(TableName name, Entry entry) {}

  TableFinder(
      Entry root,
      FileFormats formats,
      LakeOptions options,
      SidecarPlaces sidecars,
      QueryContext context) {
    this.root = root;
    this.formats = formats;
    this.options = options;
    this.sidecars = sidecars;
    this.sidecarMirror =
        sidecars.mirror() != null && root instanceof Folder folder
            ? sidecars.of(folder).path()
            : null;
    this.context = context;
  }

  List<TableName> all(Predicate<TableName> wanted) {
    List<TableName> names = Collections.synchronizedList(new ArrayList<>());
    if (root instanceof Folder folder && !contents(folder).isOneTable()) {
      collect("", contents(folder).entries(), Trail.from(folder), wanted, names);
    } else {
      names.add(new TableName(TableName.MAIN, formats.stem(root.name())));
    }
    return names.stream()
        .filter(wanted)
        .distinct()
        .sorted(Comparator.comparing(TableName::schema).thenComparing(TableName::name))
        .toList();
  }

  /** The table of this name, in any case. Dots in the schema may stand for nested folders. */
  @Nullable Found find(List<String> name) {
    ManagedFolder.refuseInside(root, context);
    String table = name.get(name.size() - 1);
    String schema = String.join(".", name.subList(0, name.size() - 1));
    List<Entry> top =
        root instanceof Folder folder && !contents(folder).isOneTable()
            ? contents(folder).entries()
            : List.of(root);
    if (schema.isEmpty() || schema.equalsIgnoreCase(TableName.MAIN)) {
      Found found = findIn("", top, table);
      return found != null ? found : findBelow("", top, TableName.MAIN, table);
    }
    return findBelow("", top, schema, table);
  }

  /** The folder or file of this name that a write has begun to make, or whose sidecars remain. */
  @Nullable Address findUnfinished(List<String> name) {
    String path = String.join(".", name);
    String main = TableName.MAIN + ".";
    boolean inMain = path.regionMatches(true, 0, main, 0, main.length());
    return root instanceof Folder folder
        ? findUnfinished(folder, inMain ? path.substring(main.length()) : path)
        : null;
  }

  /** The connector that reads an entry, or null if it is plain. */
  @Nullable TableFormat tableFormat(Entry entry) {
    return entry instanceof Folder folder ? contents(folder).tableFormat() : null;
  }

  /** Whether a folder is a schema for tables other than itself. */
  boolean holdsOtherTables(Folder folder) {
    FolderContents contents = contents(folder);
    return contents.hasTablesBelow() || contents.holdsUnrelatedFiles(options.schemaFiles());
  }

  /** Whether a folder is listed as one table. */
  boolean isListedAsTable(Folder folder) {
    FolderContents contents = contents(folder);
    return folder.storage().realPath(folder.path()).equals(root.storage().realPath(root.path()))
        ? contents.isOneTable()
        : contents.isTable() && !contents.holdsUnrelatedFiles(options.schemaFiles());
  }

  private @Nullable Address findUnfinished(Folder folder, String rest) {
    for (String file : FileWrite.unfinishedIn(folder, context)) {
      if (isCalled(file, rest)) {
        return new Address(folder.storage(), folder.pathOf(file));
      }
    }
    for (Entry entry : contents(folder).entries()) {
      String start = entry.name() + ".";
      if (entry instanceof Folder inner) {
        if (rest.equalsIgnoreCase(inner.name())
            && (!inner.list(Vacuum::isBookkeeping, context).isEmpty() || hasSidecars(inner))) {
          return new Address(inner.storage(), inner.path());
        }
        if (rest.regionMatches(true, 0, start, 0, start.length())) {
          return findUnfinished(inner, rest.substring(start.length()));
        }
      }
    }
    return findDeleted(folder, rest);
  }

  /** A file or folder that is gone, but for what stands for it among the sidecars. */
  private @Nullable Address findDeleted(Folder folder, String table) {
    for (Entry entry : sidecars.of(folder).listIfThere(name -> true, context)) {
      String name = entry instanceof Folder ? entry.name() : SidecarNames.dataName(entry.name());
      if (name != null && sidecars.mirror() != null) {
        name = SidecarPlaces.unescape(name);
      }
      if (name != null
          && isCalled(name, table)
          && folder.storage().find(folder.pathOf(name), context) == null) {
        return new Address(folder.storage(), folder.pathOf(name));
      }
    }
    return null;
  }

  private boolean hasSidecars(Folder folder) {
    return !sidecars
        .of(folder)
        .listIfThere(name -> SidecarNames.dataName(name) != null, context)
        .isEmpty();
  }

  private boolean isCalled(String file, String table) {
    return table.equalsIgnoreCase(file) || table.equalsIgnoreCase(formats.stem(file));
  }

  private void collect(
      String schema,
      List<Entry> entries,
      Trail trail,
      Predicate<TableName> wanted,
      List<TableName> names) {
    Set<String> stems = wantedStems(schema, entries, wanted);
    listAhead(entries);
    formats.prepare(
        entries.stream().filter(entry -> stems.contains(formats.stem(entry.name()))).toList(),
        context);
    Function<Entry, Boolean> isListed =
        entry -> {
          boolean matters = stems.contains(formats.stem(entry.name()));
          return entry instanceof Folder folder
              ? !isLeftOut(folder, trail)
                  && collectInside(
                      schema,
                      new FolderContents(
                          folder, trail.into(folder), formats, sidecarMirror, context),
                      matters,
                      wanted,
                      names)
              : matters && isTable(entry);
        };
    List<Boolean> verdicts =
        Background.mapIf(
            root.storage().isRemote(),
            entries,
            entry -> Tolerance.attempt(() -> isListed.apply(entry)).orElse(true));
    List<Entry> tables = new ArrayList<>();
    for (int i = 0; i < entries.size(); i++) {
      if (verdicts.get(i)) {
        tables.add(entries.get(i));
      }
    }
    tables.sort(precedence());
    Set<String> taken = new HashSet<>();
    for (Entry table : tables) {
      String stem = formats.stem(table.name());
      names.add(tableName(schema, taken.add(stem) ? stem : table.name()));
    }
  }

  /** Links that multiply would give the same tables more names than can be listed. */
  private boolean isLeftOut(Folder folder, Trail trail) {
    boolean leftOut = trail.isOneRepeatTooMany(folder);
    if (leftOut) {
      context
          .warnings()
          .add(
              Limit.LINK_REPEATS.exceededBy("The search for tables in " + root.path()).getMessage()
                  + ", so some are not listed under all of their names");
    }
    return leftOut;
  }

  /** Entries that share a stem decide each other's names, so they matter together. */
  private Set<String> wantedStems(String schema, List<Entry> entries, Predicate<TableName> wanted) {
    Set<String> stems = new HashSet<>();
    for (Entry entry : entries) {
      String stem = formats.stem(entry.name());
      if (wanted.test(tableName(schema, stem)) || wanted.test(tableName(schema, entry.name()))) {
        stems.add(stem);
      }
    }
    return stems;
  }

  /**
   * Names the tables inside a folder, and says whether it is itself listed as one, if that matters.
   */
  private boolean collectInside(
      String schema,
      FolderContents contents,
      boolean matters,
      Predicate<TableName> wanted,
      List<TableName> names) {
    if (contents.isManaged()) {
      return true;
    }
    String inner = join(schema, contents.folder().name());
    boolean isTable = contents.isTable();
    if (isTable && (matters || !wantedStems(inner, contents.entries(), wanted).isEmpty())) {
      isTable = !contents.holdsUnrelatedFiles(options.schemaFiles());
    }
    List<Entry> members = new ArrayList<>(contents.entries());
    if (isTable) {
      members.removeIf(
          member -> member instanceof StoredFile || FolderLayout.claims(member.name()));
    }
    collect(inner, members, contents.trail(), wanted, names);
    return isTable;
  }

  private @Nullable Found findBelow(String schema, List<Entry> entries, String rest, String table) {
    for (boolean anyCase : new boolean[] {false, true}) {
      for (Entry entry : entries) {
        int length = entry.name().length();
        if (entry instanceof Folder folder
            && rest.regionMatches(true, 0, folder.name(), 0, length)
            && rest.startsWith(folder.name()) != anyCase
            && (rest.length() == length || rest.charAt(length) == '.')) {
          FolderContents contents = contents(folder);
          contents.refuseIfManaged();
          String inner = join(schema, folder.name());
          Found found =
              rest.length() == length
                  ? findIn(inner, contents.entries(), table)
                  : findBelow(inner, contents.entries(), rest.substring(length + 1), table);
          if (found != null) {
            return found;
          }
        }
      }
    }
    return null;
  }

  /** A name with its extension finds that one entry, so every entry of a clash can be reached. */
  private @Nullable Found findIn(String schema, List<Entry> entries, String table) {
    List<Found> candidates = new ArrayList<>();
    for (Entry entry : entries) {
      String stem = formats.stem(entry.name());
      String spelling = stem.equalsIgnoreCase(table) ? stem : entry.name();
      if (spelling.equalsIgnoreCase(table)) {
        candidates.add(new Found(tableName(schema, spelling), entry));
      }
    }
    candidates.sort(
        Comparator.comparing((Found found) -> !found.name().name().equals(table))
            .thenComparing(Found::entry, precedence()));
    listAhead(candidates.stream().map(Found::entry).toList());
    for (Found candidate : candidates) {
      if (isTable(candidate.entry())) {
        return candidate;
      }
    }
    return null;
  }

  /** Who gets a shared name: the entry spelled just so, then Parquet, then the other formats. */
  private Comparator<Entry> precedence() {
    return Comparator.comparingInt(entry -> formats.rank(entry.name()));
  }

  /** A location that is one file is a table whatever its name: the user pointed at it. */
  private boolean isTable(Entry entry) {
    return entry instanceof StoredFile file
        ? file.equals(root) || formats.of(file, context) != null
        : contents((Folder) entry).isTable();
  }

  private void listAhead(List<Entry> entries) {
    List<Folder> folders =
        entries.stream().filter(Folder.class::isInstance).map(Folder.class::cast).toList();
    Tolerance.attempt(
        () -> {
          Folder.listAhead(folders, context);
          return folders;
        });
  }

  FolderContents contents(Folder folder) {
    FolderContents outer = listed.get(folder.parent());
    return listed.computeIfAbsent(
        folder,
        key ->
            new FolderContents(
                key,
                outer == null ? Trail.from(key) : outer.trail().into(key),
                formats,
                sidecarMirror,
                context));
  }

  private static TableName tableName(String schema, String name) {
    return new TableName(schema.isEmpty() ? TableName.MAIN : schema, name);
  }

  private static String join(String schema, String folder) {
    return schema.isEmpty() ? folder : schema + "." + folder;
  }
}

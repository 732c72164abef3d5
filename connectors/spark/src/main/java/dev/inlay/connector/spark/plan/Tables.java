package dev.inlay.connector.spark.plan;

import dev.inlay.connector.spark.request.ReadOptions;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.error.Suggestions;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.catalog.Lake;
import dev.inlay.lake.catalog.LakeOptions;
import dev.inlay.lake.catalog.LakeTable;
import dev.inlay.lake.catalog.RefusedVersion;
import dev.inlay.lake.catalog.TableName;
import dev.inlay.lake.catalog.TablePlace;
import dev.inlay.lake.layout.folder.Declaration;
import dev.inlay.lake.layout.folder.NamedPaths;
import dev.inlay.lake.managed.TableVersion;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.Secrets;
import dev.inlay.lake.storage.StorageOptions;
import dev.inlay.lake.storage.address.Address;
import java.util.List;

/** Finds the table that a reader's options name. */
public final class Tables {
  private Tables() {}

  public static LakeTable open(ReadOptions options, QueryContext context) {
    TableVersion version = options.version();
    LakeTable table =
        version.equals(TableVersion.LATEST)
            ? latest(options, context)
            : at(version, options, context);
    if (options.period() == null || table.dateKeys() != null) {
      return table;
    }
    throw invalid(
        table.managed() == null
            ? "The option period needs a table with dates in its folders, and %s has none"
            : "The option period needs a table that is partitioned by the values of one DATE column, or of year, month and day, and %s is not. Use a filter",
        table);
  }

  /** The newest version may have a feature that is refused, and that this one lacks. */
  private static LakeTable at(TableVersion version, ReadOptions options, QueryContext context) {
    LakeTable latest;
    try {
      latest = latest(options, context);
    } catch (InlayException e) {
      return RefusedVersion.behind(e).at(version, context);
    }
    if (latest.managed() != null) {
      return latest.at(version, context);
    }
    throw invalid(
        "The options version and timestamp need a table of Iceberg or Delta, and %s is neither",
        latest);
  }

  private static LakeTable latest(ReadOptions options, QueryContext context) {
    List<String> paths = options.paths();
    String table = options.table();
    LakeOptions lake = options.lake();
    if (paths.size() > 1) {
      if (table != null) {
        throw new InlayException(
            ErrorCode.INVALID_ARGUMENT, "The option table needs one path, that of the lake");
      }
      return ofPaths(paths, options, context);
    }
    String location = table == null ? paths.get(0) : locate(table, paths.get(0), lake, context);
    return Lake.openTable(
        location,
        new TableName(TableName.MAIN, Secrets.hideInSetting(location)),
        new Declaration(Declaration.Style.DETECTED, List.of(), options.format()),
        lake,
        context);
  }

  private static String locate(
      String table, String location, LakeOptions options, QueryContext context) {
    Lake lake = Lake.open(location, options, context);
    TablePlace place = lake.place(List.of(table.split("\\.", -1)), context);
    if (place == null) {
      List<String> names = lake.tables(context).stream().map(TableName::toString).toList();
      throw new InlayException(
          ErrorCode.UNKNOWN_TABLE,
          "Unknown table '%s' in %s.%s"
              .formatted(table, Secrets.hideInSetting(location), Suggestions.hint(table, names)));
    }
    return place.entry().storage().hasFolders() ? place.entry().path() : location;
  }

  /** The folders below the one that holds all the paths give partition keys. */
  private static LakeTable ofPaths(
      List<String> written, ReadOptions options, QueryContext context) {
    LakeOptions lake = options.lake();
    List<String> paths = written.stream().map(path -> absolute(path, lake.storage())).toList();
    Address first = Address.of(paths.get(0), lake.storage());
    String location = paths.get(0);
    if (first.storage().hasFolders()) {
      Folder base = new Folder(first.storage(), first.path()).parent();
      while (!base.equals(base.parent()) && !holdsAll(base, paths)) {
        base = base.parent();
      }
      location = base.path();
    }
    return Lake.open(location, lake, context).tableOf(paths, options.format(), context);
  }

  private static boolean holdsAll(Folder folder, List<String> paths) {
    return !NamedPaths.isPattern(folder.path())
        && paths.stream().allMatch(path -> path.startsWith(folder.pathOf("")));
  }

  private static String absolute(String written, StorageOptions options) {
    Address address = Address.of(written, options);
    return address.storage().hasFolders() ? address.path() : written;
  }

  private static InlayException invalid(String problem, LakeTable table) {
    return new InlayException(ErrorCode.INVALID_ARGUMENT, problem.formatted(table.name()));
  }
}

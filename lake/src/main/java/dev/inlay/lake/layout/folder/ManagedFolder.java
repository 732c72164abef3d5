package dev.inlay.lake.layout.folder;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.managed.TableFormat;
import dev.inlay.lake.storage.Entry;
import dev.inlay.lake.storage.Folder;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Notices that a table format manages a folder. Such a folder keeps files that are deleted or not
 * yet committed, so reading it as plain files would give wrong rows.
 */
public final class ManagedFolder {
  private static final String DELTA = "Delta Lake (_delta_log)";
  private static final String ICEBERG = "Iceberg";

  private static final Map<String, String> MANAGERS =
      Map.of(
          "_delta_log", DELTA,
          "_spark_metadata", "Spark's streaming sink (_spark_metadata)",
          ".hoodie", "Hudi (.hoodie)");

  /** Hive pads its transactions' numbers to seven digits, which tells them from dates. */
  private static final Pattern HIVE_ACID =
      Pattern.compile("(?:base|(?:delete_)?delta_0\\d{6})_0\\d{6}(?:_v?\\d+)*");

  /** Iceberg's, if what it holds says so. */
  private static final String METADATA = "metadata";

  private static final String REFUSAL = ", and cannot be read as plain files or changed as such";

  private final Folder folder;
  private @Nullable String manager;
  private boolean hasMetadata;
  private boolean lookedAt;

  public ManagedFolder(Folder folder) {
    this.folder = folder;
  }

  /**
   * Fails if a location is part of a managed folder: Iceberg's {@code data}, or a partition. Other
   * names are not suspected, so an ordinary location costs no listing above itself.
   */
  public static void refuseInside(Entry location, QueryContext context) {
    Entry part = location;
    while ((part.name().equals("data") || HiveLabel.parse(part.name()) != null)
        && !part.equals(part.parent())) {
      refuseAround(part, context);
      part = part.parent();
    }
  }

  /** As {@link #refuseInside}, before a write. Where a look takes no request, it suspects all. */
  public static void refuseAbove(Entry entry, QueryContext context) {
    if (entry.storage().isRemote()) {
      refuseInside(entry, context);
      return;
    }
    for (Entry part = entry; !part.equals(part.parent()); part = part.parent()) {
      refuseAround(part, context);
    }
  }

  /** Fails if an entry is a managed folder, or lies in one. */
  public static void refuseChange(Entry entry, QueryContext context) {
    Folder real = new Folder(entry.storage(), entry.storage().realPath(entry.path()));
    if (entry instanceof Folder) {
      of(real, context).lookAndRefuse(context);
    } else {
      refuseAround(real, context);
      real = real.parent();
    }
    refuseAbove(real, context);
  }

  /** Fails if the folder that holds an entry is managed. An execution looks at each once. */
  public static void refuseAround(Entry entry, QueryContext context) {
    of(entry.parent(), context).lookAndRefuse(context);
  }

  private static ManagedFolder of(Folder folder, QueryContext context) {
    return context.memo().about(folder, ManagedFolder.class, () -> new ManagedFolder(folder));
  }

  /** Takes note of a name in the folder. */
  public void notice(String name) {
    if (name.equals(METADATA)) {
      hasMetadata = true;
    } else if (name.contains("_0") && HIVE_ACID.matcher(name).matches()) {
      manager = "Hive ACID (" + name + ")";
    } else {
      manager = MANAGERS.getOrDefault(name, manager);
    }
  }

  /** The answer, once every name has been noticed. */
  public boolean isManaged(QueryContext context) {
    if (hasMetadata
        && folder.storage().find(folder.pathOf(METADATA), context) instanceof Folder metadata
        && !metadata.list(ManagedFolder::isIcebergMetadata, context).isEmpty()) {
      manager = ICEBERG;
    }
    hasMetadata = false;
    return manager != null;
  }

  /** What {@link #isManaged} has found, as a message names it. */
  public @Nullable String manager() {
    return manager;
  }

  /** The connector for a managed folder. It fails if there is none. */
  public TableFormat format(QueryContext context) {
    if (!DELTA.equals(manager) && !ICEBERG.equals(manager)) {
      refuse(context);
    }
    return TableFormat.named(
        DELTA.equals(manager) ? "delta" : "iceberg",
        folder.path() + " is managed by " + manager + ", so it");
  }

  /** Fails if the folder is managed. */
  public void refuse(QueryContext context) {
    if (isManaged(context)) {
      throw new InlayException(
          ErrorCode.UNSUPPORTED, folder.path() + " is managed by " + manager + REFUSAL);
    }
  }

  /** A scan meets a managed folder only if it was plain at planning, as before CONVERT TO DELTA. */
  static InlayException metByScan(InlayException failure) {
    return failure.code() == ErrorCode.UNSUPPORTED && failure.getMessage().endsWith(REFUSAL)
        ? new InlayException(ErrorCode.SCHEMA_CHANGED, failure.getMessage(), failure)
        : failure;
  }

  private synchronized void lookAndRefuse(QueryContext context) {
    if (!lookedAt) {
      Set<String> signs = new HashSet<>(MANAGERS.keySet());
      signs.add(METADATA);
      try {
        folder.storage().namesAmong(folder, signs, context).forEach(this::notice);
      } catch (InlayException e) {
        // A user may have rights to an entry alone, but a server that fails has shown nothing.
        context.cancellation().check();
        if (e.code() == ErrorCode.IO && folder.storage().isRemote()) {
          throw e;
        }
      }
      lookedAt = true;
    }
    refuse(context);
  }

  private static boolean isIcebergMetadata(String name) {
    return name.contains(".metadata.json") || name.equals("version-hint.text");
  }
}

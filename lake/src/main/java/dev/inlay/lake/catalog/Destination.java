package dev.inlay.lake.catalog;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.commit.Vacuum;
import dev.inlay.lake.format.FileFormat;
import dev.inlay.lake.format.FileFormats;
import dev.inlay.lake.index.SidecarPlaces;
import dev.inlay.lake.layout.DataFile;
import dev.inlay.lake.layout.Survey;
import dev.inlay.lake.layout.folder.Declaration;
import dev.inlay.lake.layout.folder.FolderLayout;
import dev.inlay.lake.layout.folder.ManagedFolder;
import dev.inlay.lake.managed.TableFolder;
import dev.inlay.lake.schema.SchemaMerger;
import dev.inlay.lake.storage.Boundary;
import dev.inlay.lake.storage.Entry;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.storage.address.Address;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A path that a statement writes to, and what the lake makes of whatever is there. */
public final class Destination {
  private final Lake lake;
  private final Address address;
  private final Boundary boundary;
  private final @Nullable FileFormat format;
  private final QueryContext context;

  Destination(
      Lake lake,
      Address address,
      Boundary boundary,
      @Nullable FileFormat format,
      QueryContext context) {
    this.lake = lake;
    this.address = address;
    this.boundary = boundary;
    this.format = format;
    this.context = context;
  }

  public Address address() {
    return address;
  }

  public Boundary boundary() {
    return boundary;
  }

  public SidecarPlaces sidecarPlaces() {
    return lake.sidecarPlaces();
  }

  /** The path, taken for a folder. */
  public Folder folder() {
    return new Folder(address.storage(), address.path());
  }

  /** The usual extension of the format that the path ends in, or null if it names a folder. */
  public @Nullable String extension() {
    return format == null ? null : format.extensions().get(0);
  }

  /** The last name of the path, without a format's extension. */
  public String stem() {
    return lake.formats().stem(folder().name());
  }

  /** The format in which files with a known extension, such as {@code csv.gz}, will be read. */
  public FileFormat formatWith(String extension) {
    return Objects.requireNonNull(lake.formats().byName("." + extension));
  }

  /** Fails if the path is in or at a folder that a table format manages, or in our bookkeeping. */
  public void refuseManaged() {
    if (format == null && address.find(context) instanceof Folder) {
      contents(new Folder(address.storage(), address.storage().realPath(address.path())))
          .refuseIfManaged();
    }
    refuseInsideManaged();
  }

  /** The path, taken for the folder of a managed table. */
  public TableFolder tableFolder() {
    return new TableFolder(folder(), boundary, lake.options().storage());
  }

  /** Fails if the path is below a folder that a table format manages, or in our bookkeeping. */
  public void refuseInsideManaged() {
    Folder real = new Folder(address.storage(), address.storage().realPath(address.path()));
    Entry location = lake.root(context);
    String below =
        new Folder(location.storage(), location.storage().realPath(location.path())).pathOf("");

    // Every folder up to the location is suspected. Beyond it, only the likely ones are listed.
    Folder part = real;
    for (; part.path().startsWith(below) && !part.equals(part.parent()); part = part.parent()) {
      ManagedFolder.refuseAround(part, context);
    }
    if (!real.pathOf("").startsWith(below)) {
      ManagedFolder.refuseAround(real, context);
      part = real.parent();
    }
    ManagedFolder.refuseAbove(part, context);
    for (String name : real.path().split("/", -1)) {
      if (Vacuum.isBookkeeping(name)) {
        throw new InlayException(
            ErrorCode.INVALID_ARGUMENT, "The name " + name + " is kept for Inlay's own files");
      }
    }
  }

  /** Whether the folder holds nothing but hidden names. */
  public boolean isEmpty() {
    return folder().listIfThere(name -> !FileFormats.isHidden(name), context).isEmpty();
  }

  /**
   * Whether the folder, which is not empty, holds data that is no part of one table at its path.
   */
  public boolean holdsOtherTables() {
    return lake.finder(context).holdsOtherTables(folder())
        || (!isTable() && !dataFilesIn(folder()).isEmpty());
  }

  /** Whether the folder, which is not empty, is listed as a table. */
  public boolean isTable() {
    return lake.finder(context).isListedAsTable(folder());
  }

  /** The files of the table in the folder, as they are now. */
  public Survey survey() {
    return FolderLayout.survey(folder(), lake.formats(), Declaration.NONE, context);
  }

  /**
   * The schemas of the other partitions of the table at {@code root}. There are none if they cannot
   * be read or merged, so that a broken table can be mended one partition at a time.
   */
  public SchemaMerger schemasBeside(String root) {
    return surveyBeside(root)
        .flatMap(others -> Tolerance.attempt(() -> schemasOf(others)))
        .filter(schemas -> Tolerance.attempt(schemas::merge).isPresent())
        .orElseGet(SchemaMerger::new);
  }

  /** The files of the other partitions of the table at {@code root}. */
  public List<DataFile> filesBeside(String root) {
    return surveyBeside(root).map(Survey::files).orElse(List.of());
  }

  /** Whether the location is a folder that is itself one table, as it is now. */
  public boolean isInOneTable() {
    QueryContext now = context.unstoppable().afresh(); // A committed write must not fail here.
    return Tolerance.attempt(
            () -> lake.root(now) instanceof Folder root && lake.finder(now).isListedAsTable(root))
        .orElse(false);
  }

  /** The schemas of a survey's files, yet to be merged. */
  public SchemaMerger schemasOf(Survey survey) {
    return lake.plain().fileSchemas(survey, context);
  }

  /** The files of any format that lie directly in a folder, those that a table leaves out too. */
  public List<StoredFile> dataFilesIn(Folder folder) {
    return contents(folder).entries().stream()
        .filter(StoredFile.class::isInstance)
        .map(StoredFile.class::cast)
        .filter(file -> formatOf(file) != null)
        .toList();
  }

  public @Nullable FileFormat formatOf(StoredFile file) {
    return lake.formats().of(file, context);
  }

  private Optional<Survey> surveyBeside(String root) {
    Folder table = new Folder(address.storage(), root);
    return table.equals(folder())
        ? Optional.empty()
        : Tolerance.attempt(() -> surveyBeside(table)).flatMap(survey -> survey);
  }

  private Optional<Survey> surveyBeside(Folder table) {
    if (!lake.finder(context).isListedAsTable(table)) {
      return Optional.empty();
    }
    Survey all = FolderLayout.survey(table, lake.formats(), Declaration.NONE, context);
    List<DataFile> others = new ArrayList<>(all.files());
    others.removeIf(file -> file.file().path().startsWith(folder().pathOf("")));
    return Optional.of(new Survey(all.layout(), others));
  }

  private FolderContents contents(Folder folder) {
    return lake.finder(context).contents(folder);
  }
}

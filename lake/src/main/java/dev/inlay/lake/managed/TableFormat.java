package dev.inlay.lake.managed;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.storage.StorageOptions;
import dev.inlay.lake.storage.address.Services;
import java.util.List;
import java.util.Map;

/** A connector for the tables of one format, which {@link java.util.ServiceLoader} finds. */
public interface TableFormat {
  /** In lower case, as in the name of its jar: {@code iceberg}, {@code delta}. */
  String name();

  /** The table in a folder. It reads nothing yet. */
  ManagedTable open(TableFolder folder);

  /**
   * A table that a catalog names. The catalog is the user's own choice, so its files may lie
   * anywhere.
   *
   * @param catalog as a model gives it: {@code uri}, and the catalog's own properties
   * @param name the namespace's levels, and then the table's name
   */
  default ManagedTable open(
      Map<String, String> catalog, List<String> name, StorageOptions storage) {
    throw noCatalogs();
  }

  /** The names of the tables in a namespace of such a catalog. */
  default List<String> tables(
      Map<String, String> catalog, List<String> namespace, QueryContext context) {
    throw noCatalogs();
  }

  /** The connector of this name. {@code subject} is what needs it, for the message. */
  static TableFormat named(String name, String subject) {
    TableFormat format = Services.find(TableFormat.class, found -> found.name().equals(name));
    if (format == null) {
      throw new InlayException(
          ErrorCode.UNSUPPORTED,
          "%s needs the connector inlay-%s.jar %s".formatted(subject, name, Services.places()));
    }
    return format;
  }

  private InlayException noCatalogs() {
    return new InlayException(ErrorCode.UNSUPPORTED, "Inlay reads no catalog of " + name());
  }
}

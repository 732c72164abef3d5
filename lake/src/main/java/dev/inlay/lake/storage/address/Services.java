package dev.inlay.lake.storage.address;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds a connector on the class path, or else in the folder of connectors. */
public final class Services {
  private Services() {}

  public static <T> @Nullable T find(Class<T> kind, Predicate<T> wanted) {
    String folder = ConnectorFolder.name();
    T found = find(kind, wanted, kind.getClassLoader());
    return found != null || folder == null
        ? found
        : find(kind, wanted, ConnectorFolder.loader(folder));
  }

  /** Where {@link #find} looks, as the end of a sentence. */
  public static String places() {
    String folder = ConnectorFolder.name();
    return "on the class path" + (folder == null ? "" : " or in " + folder);
  }

  private static <T> @Nullable T find(Class<T> kind, Predicate<T> wanted, ClassLoader loader) {
    try {
      for (T service : ServiceLoader.load(kind, loader)) {
        if (wanted.test(service)) {
          return service;
        }
      }
      return null;
    } catch (ServiceConfigurationError | LinkageError e) {
      throw new InlayException(ErrorCode.BAD_LOCATION, "A connector cannot be loaded: " + e, e);
    }
  }
}

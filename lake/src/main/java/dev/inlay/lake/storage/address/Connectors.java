package dev.inlay.lake.storage.address;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.lake.storage.Storage;
import dev.inlay.lake.storage.StorageOptions;
import dev.inlay.lake.storage.StorageProvider;

/**
 * Finds the storage of a URI. The same root and options give the same storage, so that connections
 * share clients and cached footers, but never across credentials.
 */
final class Connectors {
  /** A storage lasts while a connection, or something cached, refers to it. */
  private static final Cache<Identity, Storage> OPEN = Caffeine.newBuilder().weakValues().build();

  private record Identity(String root, StorageOptions options) {}

  private Connectors() {}

  static Storage open(String scheme, String uri, StorageOptions options) {
    StorageProvider provider = provider(scheme);
    String root = provider.root(uri);
    return OPEN.get(new Identity(root, options), key -> provider.open(root, options));
  }

  private static StorageProvider provider(String scheme) {
    StorageProvider provider = Services.find(StorageProvider.class, found -> found.serves(scheme));
    if (provider == null) {
      throw new InlayException(
          ErrorCode.BAD_LOCATION,
          "There is no connector for "
              + scheme
              + ": locations "
              + Services.places()
              + ". The driver reads file:, http:, https:, s3: and gs:. hdfs: and Hadoop's other"
              + " file systems need inlay-hadoop and Hadoop's client jars");
    }
    return provider;
  }
}

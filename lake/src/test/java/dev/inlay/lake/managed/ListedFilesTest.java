package dev.inlay.lake.managed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.storage.Storage;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.storage.address.Address;
import java.lang.reflect.Proxy;
import org.junit.jupiter.api.Test;

class ListedFilesTest {
  private final QueryContext context = QueryContext.unlimited(1);
  private long size = 10;
  private String version = "first";
  private int requests;

  private final Address address =
      new Address(
          (Storage)
              Proxy.newProxyInstance(
                  Storage.class.getClassLoader(),
                  new Class<?>[] {Storage.class},
                  (storage, method, arguments) ->
                      switch (method.getName()) {
                        case "isRemote" -> true;
                        case "hashCode" -> System.identityHashCode(storage);
                        case "equals" -> storage == arguments[0];
                        case "findFile" -> find((Storage) storage);
                        default -> throw new UnsupportedOperationException(method.getName());
                      }),
          "remote://t/a.parquet");

  @Test
  void aFileIsAskedForAgainIfItsTableRecordsAnotherSize() {
    ListedFiles.require(address, 10, context);
    ListedFiles.require(address, 10, context);
    assertThat(requests).isEqualTo(1);
    size = 20;
    assertThat(ListedFiles.require(address, 20, context).size()).isEqualTo(20);
    assertThatThrownBy(() -> ListedFiles.require(address, 30, context))
        .hasMessageContaining("has 20 bytes, but its table has recorded 30");
  }

  @Test
  void aFileIsAskedForAgainOnceItIsForgotten() {
    StoredFile first = ListedFiles.require(address, context);
    version = "second";
    ListedFiles.forget();
    assertThat(ListedFiles.require(address, context)).isNotEqualTo(first);
  }

  private StoredFile find(Storage storage) {
    requests++;
    return new StoredFile(storage, address.path(), size, version);
  }
}

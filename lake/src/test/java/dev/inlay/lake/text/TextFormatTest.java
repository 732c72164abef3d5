package dev.inlay.lake.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.storage.local.LocalStorage;
import dev.inlay.lake.text.jsonl.Jsonl;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is kept of a text file between queries. */
class TextFormatTest {
  @TempDir Path folder;

  @Test
  void nestedKeysCountTowardsTheCachesBound() throws IOException {
    String keys =
        IntStream.range(0, 50)
            .mapToObj(i -> "\"k" + i + "\":1")
            .collect(Collectors.joining(",", "{", "}"));

    assertThat(retainedBytes("nested.jsonl", "{\"all\":" + keys + "}"))
        .isGreaterThanOrEqualTo(retainedBytes("flat.jsonl", keys));
  }

  private long retainedBytes(String name, String record) throws IOException {
    QueryContext context = QueryContext.unlimited(1);
    Path path = Files.writeString(folder.resolve(name), record);
    StoredFile file = (StoredFile) LocalStorage.INSTANCE.find(path.toString(), context);
    return ((TextContents) Jsonl.FORMAT.describe(file, context)).syntax().retainedBytes();
  }
}

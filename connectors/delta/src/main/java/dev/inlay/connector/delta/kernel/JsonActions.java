package dev.inlay.connector.delta.kernel;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.cache.FileCache;
import dev.inlay.lake.fetch.StoredInput;
import dev.inlay.lake.storage.Background;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.StoredFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The actions of a commit, a compacted log or a checkpoint in JSON. */
public final class JsonActions implements Actions {
  /** Keeps every digit of a number. */
  public static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .build();

  private static final int BATCH = 1024;
  private static final int MAX_KEPT_BYTES = 1 << 20;

  private final StoredFile file;
  private final Set<String> kinds;
  private final QueryContext context;
  private final InputStream input;
  private @Nullable JsonParser parser;

  /** A small file, which each later version up to the next checkpoint will need again. */
  private record Kept(byte[] bytes) implements FileCache.Values {
    @Override
    public long retainedBytes() {
      return bytes.length;
    }
  }

  public JsonActions(StoredFile file, Set<String> kinds, QueryContext context) {
    this.file = file;
    this.kinds = kinds;
    this.context = context;
    this.input =
        file.size() > MAX_KEPT_BYTES
            ? StoredInput.of(file, context)
            : new ByteArrayInputStream(keep(file, context).bytes());
  }

  /** Fetches those that are remote, small and JSON together, as they will be read one by one. */
  public static void fetchAhead(List<StoredFile> files, QueryContext context) {
    Background.forEach(
        files.stream()
            .filter(file -> file.storage().isRemote())
            .filter(file -> file.size() <= MAX_KEPT_BYTES && file.path().endsWith(".json"))
            .toList(),
        file -> keep(file, context));
  }

  @Override
  public List<ObjectNode> next() {
    List<ObjectNode> actions = new ArrayList<>();
    try {
      if (parser == null) {
        parser = JSON.createParser(input);
        if (parser.nextToken() == null) {
          throw corrupt("it is empty");
        }
      }
      for (; actions.size() < BATCH && parser.hasCurrentToken(); parser.nextToken()) {
        context.cancellation().check();
        readLine(parser, actions);
      }
      return actions;
    } catch (JsonProcessingException e) {
      throw corrupt(
          "line %s is cut short or is not JSON"
              .formatted(requireNonNull(parser).currentLocation().getLineNr()));
    } catch (IOException e) {
      throw corrupt("it is not UTF-8");
    }
  }

  @Override
  public void close() {
    if (input instanceof StoredInput stored) {
      stored.close();
    }
  }

  private void readLine(JsonParser line, List<ObjectNode> into) throws IOException {
    if (!line.isExpectedStartObjectToken()) {
      throw notAnAction(line);
    }
    for (String kind = line.nextFieldName(); kind != null; kind = line.nextFieldName()) {
      JsonToken start = line.nextToken();
      if (!kinds.contains(kind) || start == JsonToken.VALUE_NULL) {
        line.skipChildren();
      } else if (start == JsonToken.START_OBJECT) {
        JsonNode action = JSON.readTree(line);
        into.add(JSON.createObjectNode().set(kind, action));
      } else {
        throw notAnAction(line);
      }
    }
  }

  private InlayException notAnAction(JsonParser line) {
    return corrupt("line " + line.currentLocation().getLineNr() + " is not an action");
  }

  private InlayException corrupt(String problem) {
    return new InlayException(ErrorCode.CORRUPT_FILE, file.path() + " is corrupt: " + problem);
  }

  private static Kept keep(StoredFile file, QueryContext context) {
    return FileCache.get(
        file,
        Kept.class,
        0,
        () -> {
          byte[] bytes = new byte[(int) file.size()];
          if (bytes.length > 0) {
            try (RangeReader reader = file.open(context)) {
              reader.read(0, bytes, 0, bytes.length);
            }
          }
          return new Kept(bytes);
        });
  }
}

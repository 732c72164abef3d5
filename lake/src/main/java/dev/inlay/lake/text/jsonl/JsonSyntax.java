package dev.inlay.lake.text.jsonl;

import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.StructType;
import dev.inlay.lake.format.FileColumn;
import dev.inlay.lake.schema.Typing;
import dev.inlay.lake.text.Chunk;
import dev.inlay.lake.text.Records;
import dev.inlay.lake.text.Syntax;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One JSONL file's columns.
 *
 * @param names those of the fields
 * @param sampled where the sample had values that are not nested
 */
record JsonSyntax(
    JsonOptions options,
    List<Field> fields,
    FieldNames names,
    Set<KeyPath> sampled,
    Map<String, Long> firstValues,
    int start,
    int recordBytes)
    implements Syntax {
  @Override
  public int cut(byte[] bytes, int length) {
    return JsonScanner.afterLastLine(bytes, length);
  }

  @Override
  public Typing typing() {
    return Typing.JSON;
  }

  @Override
  public Syntax withFields(List<Field> adopted) {
    return new JsonSyntax(
        options, adopted, new FieldNames(adopted), sampled, firstValues, start, recordBytes);
  }

  /** Each key has a field and a path, at whatever depth. */
  @Override
  public long retainedBytes() {
    return 2 * BYTES_PER_FIELD * Guesses.leaves(new StructType(fields));
  }

  @Override
  public String fingerprint() {
    return "jsonl " + options.fingerprint();
  }

  @Override
  public Records parse(Chunk chunk, List<FileColumn> wanted) {
    return new JsonRecords(this, chunk, wanted);
  }
}

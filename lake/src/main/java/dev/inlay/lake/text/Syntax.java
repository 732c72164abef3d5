package dev.inlay.lake.text;

import dev.inlay.engine.type.Field;
import dev.inlay.lake.format.FileColumn;
import dev.inlay.lake.schema.Typing;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How one file's text is cut into records and values. Immutable. */
public interface Syntax extends Chunks.Cutter {
  /** A field with its name, its type and what finds it. */
  long BYTES_PER_FIELD = 120;

  List<Field> fields();

  Typing typing();

  /** The same syntax, for values of the types that {@link Typing#adopt} has given its fields. */
  Syntax withFields(List<Field> adopted);

  /** The offset of the first record, after any title and header. */
  int start();

  /** The mean length of the sample's records, and at least 1. */
  int recordBytes();

  /** Spells out all that decides which values a record has, apart from the fields' types. */
  String fingerprint();

  /** The offset of the first value of each column and part, where its type rests on that. */
  default Map<String, Long> firstValues() {
    return Map.of();
  }

  /** About what it takes in a cache. */
  default long retainedBytes() {
    return BYTES_PER_FIELD * fields().size();
  }

  /** Null if every line break ends a record. */
  default @Nullable Quoting quoting() {
    return null;
  }

  /**
   * Finds a chunk's records, of which there may be none. A value is converted only when its row is
   * read, and only the wanted columns are.
   */
  Records parse(Chunk chunk, List<FileColumn> wanted);
}

package dev.inlay.lake.managed;

import dev.inlay.engine.type.Bytes;
import dev.inlay.lake.storage.address.Address;
import java.util.List;

/** A record of rows that are deleted from a data file. Those that are files are Parquet. */
public sealed interface DeleteFile {
  /**
   * Iceberg's rows of {@code file_path} and {@code pos}.
   *
   * @param dataPath the data file, spelled as the table's records spell it
   */
  record Positions(Address address, String dataPath) implements DeleteFile {}

  /**
   * Iceberg's rows of values. A row is deleted if it equals one, where NULL equals NULL.
   *
   * @param keys the table's schema, cut down to the compared fields and the structs around them
   */
  record Equal(Address address, List<MappedField> keys) implements DeleteFile {}

  /**
   * A deletion vector as both formats frame it: a length, a magic number, the bitmap and a CRC-32.
   *
   * @param offset where the length is
   * @param cardinality how many rows the table's records say that it has
   */
  record StoredVector(Address address, long offset, long cardinality) implements DeleteFile {}

  /** The magic number and the bitmap alone, from Delta's log. */
  record InlineVector(Bytes bytes, long cardinality) implements DeleteFile {}
}

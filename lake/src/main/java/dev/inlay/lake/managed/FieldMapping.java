package dev.inlay.lake.managed;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.Field;
import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.MapType;
import dev.inlay.engine.type.Representation;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.StructType;
import dev.inlay.engine.type.TimestampType;
import dev.inlay.engine.type.Types;
import dev.inlay.lake.format.FieldIds;
import dev.inlay.lake.format.FileContents;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Gives a file's fields the names that a managed table has for them. */
final class FieldMapping {
  /** For a field that the table has dropped, whose name a new one may have taken. */
  private static final String UNMATCHED = "\0";

  private FieldMapping() {}

  static List<Field> rename(List<MappedField> schema, FileContents stored) {
    return rename(schema, stored.fields(), stored.fieldIds());
  }

  private static List<Field> rename(List<MappedField> schema, List<Field> stored, FieldIds ids) {
    Map<Integer, MappedField> byId = new HashMap<>();
    Map<String, MappedField> byName = new HashMap<>();
    Map<String, MappedField> byAnyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    boolean hasIds = ids.parts().stream().anyMatch(part -> part.id() != FieldIds.MISSING);
    for (MappedField field : schema) {
      if (hasIds && field.id() != FieldIds.MISSING) {
        byId.put(field.id(), field);
      } else {
        field.storedNames().forEach(name -> byName.put(name, field));
        field.storedNames().forEach(name -> byAnyCase.put(name, field));
      }
    }
    stored.stream()
        .map(field -> byName.get(field.name()))
        .filter(Objects::nonNull)
        .forEach(taken -> taken.storedNames().forEach(byAnyCase::remove));
    List<Field> renamed = new ArrayList<>();
    for (int i = 0; i < stored.size(); i++) {
      Field field = stored.get(i);
      MappedField mapped =
          byId.getOrDefault(
              ids.part(i).id(), byName.getOrDefault(field.name(), byAnyCase.get(field.name())));
      renamed.add(
          mapped == null
              ? new Field(UNMATCHED, field.type())
              : new Field(mapped.name(), retype(mapped, field.type(), ids.part(i))));
    }
    return renamed;
  }

  /** The table knows better than the file's annotations what the stored values stand for. */
  private static DataType retype(MappedField mapped, DataType stored, FieldIds ids) {
    DataType wanted = mapped.type();
    List<MappedField> parts = mapped.parts();
    if (stored instanceof StructType struct && wanted instanceof StructType) {
      return new StructType(rename(parts, struct.fields(), ids));
    }
    if (stored instanceof ListType list && wanted instanceof ListType) {
      return new ListType(retype(parts.get(0), list.element(), ids.part(0)));
    }
    if (stored instanceof MapType map && wanted instanceof MapType) {
      return new MapType(
          retype(parts.get(0), map.key(), ids.part(0)),
          retype(parts.get(1), map.value(), ids.part(1)));
    }
    if (stored instanceof TimestampType own && wanted instanceof TimestampType table) {
      return TimestampType.of(own.precision(), table.zoned());
    }
    boolean isAlike =
        (stored.representation() == Representation.BYTES
                && wanted.representation() == Representation.BYTES)
            || (stored == SimpleType.INTEGER && Types.isInteger(wanted));
    return isAlike ? wanted : stored;
  }
}

package dev.inlay.connector.iceberg.write;

import dev.inlay.connector.iceberg.Columns;
import dev.inlay.connector.iceberg.IcebergValues;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.lake.managed.MappedField;
import dev.inlay.lake.parquet.write.NumberedField;
import java.util.List;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.types.Types;

/** Says how data files store the fields of a table's current schema. */
record StoredSchema(String table, Schema schema) {
  static List<NumberedField> of(String table, TableMetadata metadata) {
    return new StoredSchema(table, metadata.schema())
        .number(new Columns(table, metadata, metadata.schema()).fields());
  }

  private List<NumberedField> number(List<MappedField> fields) {
    return fields.stream().map(this::number).toList();
  }

  private NumberedField number(MappedField mapped) {
    Types.NestedField field = schema.findField(mapped.id());
    if (mapped.type() == SimpleType.NULL) {
      throw new InlayException(
          ErrorCode.UNSUPPORTED,
          "Column %s of %s has Iceberg's type unknown, which Inlay does not write"
              .formatted(schema.findColumnName(mapped.id()), table));
    }
    return new NumberedField(
        field.name(),
        mapped.type(),
        mapped.id(),
        field.isRequired(),
        field.type() instanceof Types.FixedType fixed ? fixed.length() : 0,
        number(mapped.parts()),
        field.writeDefault() == null
            ? null
            : IcebergValues.box(field.type(), field.writeDefault()));
  }
}

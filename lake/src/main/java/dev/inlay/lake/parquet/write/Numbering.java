package dev.inlay.lake.parquet.write;

import dev.inlay.engine.type.ListType;
import dev.inlay.engine.type.MapType;
import dev.inlay.engine.type.SimpleType;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;

/** Turns the usual Parquet types of some columns into those that a table format asks for. */
final class Numbering {
  private Numbering() {}

  static List<SchemaElement> elements(List<NumberedField> columns) {
    List<SchemaElement> elements = TypeMapping.elements(NumberedField.fields(columns));
    Iterator<SchemaElement> belowRoot = elements.listIterator(1);
    columns.forEach(column -> mark(column, belowRoot));
    return elements;
  }

  private static void mark(NumberedField field, Iterator<SchemaElement> elements) {
    SchemaElement element = elements.next().setField_id(field.id());
    if (field.required()) {
      element.setRepetition_type(FieldRepetitionType.REQUIRED);
    }
    if (field.width() > 0) {
      element.setType(Type.FIXED_LEN_BYTE_ARRAY).setType_length(field.width());
    } else if (field.type() == SimpleType.TIME) {
      element.setLogicalType(
          LogicalType.TIME(new TimeType(false, TimeUnit.MICROS(new MicroSeconds()))));
    } else if (field.type() instanceof ListType || field.type() instanceof MapType) {
      elements.next(); // The repeated group has no id.
    }
    field.parts().forEach(part -> mark(part, elements));
  }
}

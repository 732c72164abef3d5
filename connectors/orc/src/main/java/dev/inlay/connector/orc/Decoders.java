package dev.inlay.connector.orc;

import dev.inlay.connector.orc.metadata.OrcColumn;
import dev.inlay.connector.orc.metadata.Writer;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.MapType;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.TimeZone;
import java.util.function.Consumer;
import org.apache.orc.OrcProto;

/**
 * Makes the decoders of a stripe's columns.
 *
 * @param onOpen sees the streams of each column
 */
record Decoders(OpenStripe stripe, Consumer<ColumnStreams> onOpen) {
  Decoder of(OrcColumn column) throws IOException {
    ColumnStreams streams = open(column);
    Writer writer = stripe.stripe().shared().writer();
    boolean padded = column.kind() == OrcProto.Type.Kind.CHAR;
    return switch (column.kind()) {
      case BOOLEAN -> IntegerDecoder.ofBits(streams);
      case BYTE -> IntegerDecoder.ofBytes(streams);
      case SHORT, INT, LONG -> IntegerDecoder.of(streams, column.type());
      case DATE -> IntegerDecoder.ofDates(streams, writer);
      case FLOAT -> new FloatDecoder(streams, Float.BYTES);
      case DOUBLE -> new FloatDecoder(streams, Double.BYTES);
      case DECIMAL -> new DecimalDecoder(streams, (DecimalType) column.type());
      case TIMESTAMP -> new TimestampDecoder(streams, stripe.layout().zone(), writer);
      case TIMESTAMP_INSTANT ->
          new TimestampDecoder(streams, TimeZone.getTimeZone(ZoneOffset.UTC), writer);
      case STRING, VARCHAR, CHAR, BINARY, GEOMETRY, GEOGRAPHY ->
          streams.hasDictionary()
              ? new DictionaryDecoder(streams, padded)
              : new BytesDecoder(streams, padded);
      case LIST ->
          new ListDecoder(streams, of(column.children().get(0)), column.children().get(0).type());
      case MAP ->
          new ListDecoder(
              streams,
              new StructDecoder(null, children(column)),
              ((MapType) column.type()).entry());
      case STRUCT -> new StructDecoder(streams.present(), children(column));
      case UNION -> new UnionDecoder(streams, children(column));
    };
  }

  /** Reads a struct as if it had only one of its fields. */
  Decoder fieldOf(OrcColumn struct, Decoder field) {
    return new StructDecoder(open(struct).present(), List.of(field));
  }

  private List<Decoder> children(OrcColumn column) throws IOException {
    List<Decoder> children = new ArrayList<>();
    for (OrcColumn child : column.children()) {
      children.add(of(child));
    }
    return children;
  }

  private ColumnStreams open(OrcColumn column) {
    ColumnStreams streams = new ColumnStreams(stripe, column);
    onOpen.accept(streams);
    return streams;
  }
}

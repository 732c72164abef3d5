package dev.inlay.connector.feather;

import com.google.flatbuffers.FlatBufferBuilder;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.arrow.flatbuf.BodyCompression;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Interval;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Type;

/** Writes the messages of streams that pyarrow cannot, or that are too large to keep. */
final class Streams {
  static final byte[] END = {-1, -1, -1, -1, 0, 0, 0, 0};

  private Streams() {}

  /** Columns of BIGINT. */
  static byte[] longs(short endianness, String... names) {
    FlatBufferBuilder out = new FlatBufferBuilder();
    return schema(out, Type.Int, Int.createInt(out, Long.SIZE, true), endianness, names);
  }

  static byte[] intervals(short unit, String name) {
    FlatBufferBuilder out = new FlatBufferBuilder();
    return schema(out, Type.Interval, Interval.createInterval(out, unit), (short) 0, name);
  }

  private static byte[] schema(
      FlatBufferBuilder out, byte kind, int type, short endianness, String... names) {
    int[] fields = new int[names.length];
    for (int i = 0; i < names.length; i++) {
      fields[i] = Field.createField(out, out.createString(names[i]), true, kind, type, 0, 0, 0);
    }
    int schema = Schema.createSchema(out, endianness, Schema.createFieldsVector(out, fields), 0, 0);
    return message(out, MessageHeader.Schema, schema, 0);
  }

  /** The header of a batch without NULLs, whose columns each take so many bytes of its body. */
  static byte[] header(int rows, int columns, long bytesEach, boolean lz4) {
    FlatBufferBuilder out = new FlatBufferBuilder();
    RecordBatch.startNodesVector(out, columns);
    for (int i = 0; i < columns; i++) {
      FieldNode.createFieldNode(out, rows, 0);
    }
    int nodes = out.endVector();
    RecordBatch.startBuffersVector(out, 2 * columns);
    for (int i = columns - 1; i >= 0; i--) {
      org.apache.arrow.flatbuf.Buffer.createBuffer(out, i * bytesEach, bytesEach);
      org.apache.arrow.flatbuf.Buffer.createBuffer(out, 0, 0);
    }
    int buffers = out.endVector();
    int compression =
        lz4 ? BodyCompression.createBodyCompression(out, CompressionType.LZ4_FRAME, (byte) 0) : 0;
    int batch = RecordBatch.createRecordBatch(out, rows, nodes, buffers, compression, 0);
    return message(out, MessageHeader.RecordBatch, batch, columns * bytesEach);
  }

  static byte[] body(long... values) {
    ByteBuffer bytes = littleEndian(values.length * Long.BYTES);
    bytes.asLongBuffer().put(values);
    return bytes.array();
  }

  static byte[] join(byte[]... parts) {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    Arrays.stream(parts).forEach(all::writeBytes);
    return all.toByteArray();
  }

  private static byte[] message(FlatBufferBuilder out, byte kind, int header, long body) {
    out.finish(Message.createMessage(out, MetadataVersion.V5, kind, header, body, 0));
    byte[] bytes = out.sizedByteArray();
    int padded = (bytes.length + 7) & -8;
    return littleEndian(8 + padded).putInt(-1).putInt(padded).put(bytes).array();
  }

  private static ByteBuffer littleEndian(int size) {
    return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
  }
}

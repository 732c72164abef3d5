package dev.inlay.lake.testkit;

import java.util.List;
import org.apache.parquet.bytes.ByteBufferAllocator;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.bytestreamsplit.ByteStreamSplitValuesWriter;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesWriterForInteger;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesWriterForLong;
import org.apache.parquet.column.values.deltalengthbytearray.DeltaLengthByteArrayValuesWriter;
import org.apache.parquet.column.values.deltastrings.DeltaByteArrayWriter;
import org.apache.parquet.column.values.factory.DefaultV1ValuesWriterFactory;
import org.apache.parquet.column.values.factory.DefaultV2ValuesWriterFactory;
import org.apache.parquet.column.values.factory.ValuesWriterFactory;
import org.apache.parquet.column.values.plain.BooleanPlainValuesWriter;
import org.apache.parquet.column.values.plain.FixedLenByteArrayPlainValuesWriter;
import org.apache.parquet.column.values.plain.PlainValuesWriter;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridValuesWriter;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** Forces one encoding on every column that can have it, and PLAIN on the others. */
@SuppressWarnings("deprecation") // PLAIN_DICTIONARY is what version 1 writers still write.
public final class Encoders implements ValuesWriterFactory {
  public static final List<Encoding> ALL =
      List.of(
          Encoding.PLAIN,
          Encoding.PLAIN_DICTIONARY,
          Encoding.RLE_DICTIONARY,
          Encoding.RLE,
          Encoding.DELTA_BINARY_PACKED,
          Encoding.DELTA_LENGTH_BYTE_ARRAY,
          Encoding.DELTA_BYTE_ARRAY,
          Encoding.BYTE_STREAM_SPLIT);

  private static final ByteBufferAllocator HEAP = HeapByteBufferAllocator.getInstance();
  private static final int SLAB = 64;
  private static final int PAGE = 1 << 20;

  private final Encoding encoding;
  private final ValuesWriterFactory dictionaries;

  Encoders(Encoding encoding) {
    this.encoding = encoding;
    this.dictionaries =
        encoding == Encoding.PLAIN_DICTIONARY
            ? new DefaultV1ValuesWriterFactory()
            : new DefaultV2ValuesWriterFactory();
  }

  /** Whether parquet-java can write the type so. */
  public static boolean suits(Encoding encoding, PrimitiveTypeName type) {
    boolean isInteger = type == PrimitiveTypeName.INT32 || type == PrimitiveTypeName.INT64;
    boolean isFixed = type == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
    return switch (encoding) {
      case PLAIN_DICTIONARY -> type != PrimitiveTypeName.BOOLEAN && !isFixed;
      case RLE_DICTIONARY -> type != PrimitiveTypeName.BOOLEAN;
      case RLE -> type == PrimitiveTypeName.BOOLEAN;
      case DELTA_BINARY_PACKED -> isInteger;
      case DELTA_LENGTH_BYTE_ARRAY -> type == PrimitiveTypeName.BINARY;
      case DELTA_BYTE_ARRAY -> type == PrimitiveTypeName.BINARY || isFixed;
      case BYTE_STREAM_SPLIT ->
          isInteger
              || isFixed
              || type == PrimitiveTypeName.FLOAT
              || type == PrimitiveTypeName.DOUBLE;
      default -> true;
    };
  }

  @Override
  public void initialize(ParquetProperties properties) {
    dictionaries.initialize(properties);
  }

  @Override
  public ValuesWriter newValuesWriter(ColumnDescriptor column) {
    PrimitiveType type = column.getPrimitiveType();
    return switch (suits(encoding, type.getPrimitiveTypeName()) ? encoding : Encoding.PLAIN) {
      case PLAIN_DICTIONARY, RLE_DICTIONARY -> dictionaries.newValuesWriter(column);
      case RLE -> new RunLengthBitPackingHybridValuesWriter(1, SLAB, PAGE, HEAP);
      case DELTA_BINARY_PACKED ->
          type.getPrimitiveTypeName() == PrimitiveTypeName.INT32
              ? new DeltaBinaryPackingValuesWriterForInteger(SLAB, PAGE, HEAP)
              : new DeltaBinaryPackingValuesWriterForLong(256, 2, SLAB, PAGE, HEAP);
      case DELTA_LENGTH_BYTE_ARRAY -> new DeltaLengthByteArrayValuesWriter(SLAB, PAGE, HEAP);
      case DELTA_BYTE_ARRAY -> new DeltaByteArrayWriter(SLAB, PAGE, HEAP);
      case BYTE_STREAM_SPLIT -> split(type);
      default -> plain(type);
    };
  }

  private static ValuesWriter plain(PrimitiveType type) {
    return switch (type.getPrimitiveTypeName()) {
      case BOOLEAN -> new BooleanPlainValuesWriter();
      case INT96 -> new FixedLenByteArrayPlainValuesWriter(12, SLAB, PAGE, HEAP);
      case FIXED_LEN_BYTE_ARRAY ->
          new FixedLenByteArrayPlainValuesWriter(type.getTypeLength(), SLAB, PAGE, HEAP);
      default -> new PlainValuesWriter(SLAB, PAGE, HEAP);
    };
  }

  private static ValuesWriter split(PrimitiveType type) {
    return switch (type.getPrimitiveTypeName()) {
      case INT32 ->
          new ByteStreamSplitValuesWriter.IntegerByteStreamSplitValuesWriter(SLAB, PAGE, HEAP);
      case INT64 ->
          new ByteStreamSplitValuesWriter.LongByteStreamSplitValuesWriter(SLAB, PAGE, HEAP);
      case FLOAT ->
          new ByteStreamSplitValuesWriter.FloatByteStreamSplitValuesWriter(SLAB, PAGE, HEAP);
      case DOUBLE ->
          new ByteStreamSplitValuesWriter.DoubleByteStreamSplitValuesWriter(SLAB, PAGE, HEAP);
      default ->
          new ByteStreamSplitValuesWriter.FixedLenByteArrayByteStreamSplitValuesWriter(
              type.getTypeLength(), SLAB, PAGE, HEAP);
    };
  }
}

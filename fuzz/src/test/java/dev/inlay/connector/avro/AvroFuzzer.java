package dev.inlay.connector.avro;

import dev.inlay.fuzz.Fixtures;
import dev.inlay.fuzz.Tables;
import dev.inlay.fuzz.Target;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.util.RandomData;

/** A whole Avro file: its header, schema, blocks, codecs and values. */
public final class AvroFuzzer implements Target {
  private static final String FILE = "fuzzed.avro";
  private static final String SCHEMA =
      """
      {"type":"record","name":"r","fields":[
      {"name":"a","type":["null","long"]},{"name":"b","type":["boolean","string","null","float"]},
      {"name":"c","type":{"type":"map","values":{"type":"array","items":"double"}}},
      {"name":"d","type":{"type":"enum","name":"e","symbols":["x","y"]}},
      {"name":"e","type":{"type":"fixed","name":"f","size":12,"logicalType":"decimal","precision":28}},
      {"name":"f","type":{"type":"int","logicalType":"date"}}]}""";

  @Override
  public List<byte[]> seeds() {
    List<byte[]> seeds = new ArrayList<>(Fixtures.of("avro", "common.avro"));
    for (String codec : List.of("null", "deflate", "snappy", "zstandard", "bzip2", "xz")) {
      seeds.add(write(codec));
    }
    return seeds;
  }

  private static byte[] write(String codec) {
    Schema schema = new Schema.Parser().parse(SCHEMA);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
      writer.setCodec(
          codec.equals("xz") ? CodecFactory.xzCodec(0) : CodecFactory.fromString(codec));
      writer.create(schema, bytes, new byte[16]);
      for (Object row : new RandomData(schema, 2, 1L)) {
        writer.append(row);
        writer.sync();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  @Override
  public String place() {
    return FILE;
  }

  @Override
  public void read(byte[] input) {
    Tables.query(FILE, input);
  }
}

package dev.inlay.connector.avro;

import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.vector.DictionaryVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.engine.vector.VectorBuilder;
import dev.inlay.lake.bytes.Claims;
import java.util.Arrays;
import java.util.List;

/**
 * An enum, as text that keeps its dictionary.
 *
 * @param dictionary the symbols, and then NULL
 */
record Symbols(Vector dictionary) implements Shape {
  static Symbols of(List<String> symbols) {
    VectorBuilder entries = VectorBuilder.of(SimpleType.VARCHAR);
    symbols.forEach(symbol -> entries.appendValue(Bytes.utf8(symbol)));
    entries.appendNull();
    return new Symbols(entries.build());
  }

  @Override
  public DataType type() {
    return SimpleType.VARCHAR;
  }

  @Override
  public void skip(Input in) {
    in.readChoice(dictionary.size() - 1);
  }

  @Override
  public Decoder decoder(Projection wanted, Claims claims) {
    int symbols = dictionary.size() - 1;
    return new Decoder(claims) {
      private int[] ids = {};

      @Override
      void read(Input in) {
        add(in.readChoice(symbols));
      }

      @Override
      void addNull() {
        add(symbols);
      }

      private void add(int id) {
        int row = addRow();
        ids[row] = id;
      }

      @Override
      void resize(int rows) {
        ids = Arrays.copyOf(ids, rows);
      }

      @Override
      Vector build() {
        return new DictionaryVector(dictionary, ids, size());
      }
    };
  }
}

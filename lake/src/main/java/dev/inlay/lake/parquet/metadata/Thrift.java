package dev.inlay.lake.parquet.metadata;

import dev.inlay.engine.error.InlayException;
import dev.inlay.lake.bytes.Allowance;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.storage.RangeReader;
import org.apache.parquet.format.InterningProtocol;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TConfiguration;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.protocol.TList;
import shaded.parquet.org.apache.thrift.transport.TTransport;
import shaded.parquet.org.apache.thrift.transport.TTransportException;

/**
 * Parses the structures of a file. Thrift allocates whatever a list or string claims, up to 100 MB,
 * so here it reads from a transport that knows how many bytes are really left.
 */
public final class Thrift {
  /** About the least that an element of a list takes once it is parsed. */
  private static final int BYTES_PER_ELEMENT = 64;

  private Thrift() {}

  /**
   * Fills a structure and moves past it. Returns false if the input ends first.
   *
   * @throws Malformed if the bytes are not that structure
   */
  public static boolean parse(TBase<?, ?> structure, ByteCursor input, Allowance memory) {
    try {
      structure.read(new InterningProtocol(new Protocol(input, memory)));
      return true;
    } catch (TTransportException e) {
      return false;
    } catch (InlayException e) {
      throw e;
    } catch (TException | RuntimeException e) {
      throw new Malformed("its metadata cannot be parsed", e);
    }
  }

  /** Fills a structure that a scan can do without, and says whether the input held one. */
  static boolean parseOptional(TBase<?, ?> structure, ByteCursor input) {
    try {
      return parse(structure, input, Allowance.ofHeap());
    } catch (Malformed | InlayException e) {
      return false;
    }
  }

  static ByteCursor bytes(RangeReader reader, long offset, int length) {
    byte[] bytes = new byte[length];
    reader.read(offset, bytes, 0, length);
    return new ByteCursor(bytes, 0, length);
  }

  /** One byte in a list can become an object, so the elements are weighed too. */
  private static final class Protocol extends TCompactProtocol {
    private final Allowance memory;
    private long elements;

    Protocol(ByteCursor input, Allowance memory) {
      super(new Transport(input));
      this.memory = memory;
    }

    @Override
    public TList readListBegin() throws TException {
      TList list = super.readListBegin();
      elements += list.size;
      memory.check(BYTES_PER_ELEMENT * elements, "its metadata");
      return list;
    }

    /** Whatever type a list states, the generated code reads the one that it expects. */
    @Override
    public int getMinSerializedSize(byte type) {
      return 1;
    }
  }

  private static final class Transport extends TTransport {
    private final ByteCursor input;

    Transport(ByteCursor input) {
      this.input = input;
    }

    @Override
    public int read(byte[] into, int at, int length) throws TTransportException {
      checkReadBytesAvailable(length);
      System.arraycopy(input.data(), input.advance(length), into, at, length);
      return length;
    }

    @Override
    public void checkReadBytesAvailable(long bytes) throws TTransportException {
      if (bytes > input.remaining()) {
        throw new TTransportException(TTransportException.END_OF_FILE);
      }
    }

    /** Its limit on recursion bounds the skipping of unknown fields. */
    @Override
    public TConfiguration getConfiguration() {
      return TConfiguration.DEFAULT;
    }

    @Override
    public boolean isOpen() {
      return true;
    }

    @Override
    public void write(byte[] from, int at, int length) {
      throw new UnsupportedOperationException();
    }

    @Override
    public void updateKnownMessageSize(long size) {}

    @Override
    public void resetMessageSizeAndConsumedBytes(long size) {}

    @Override
    public void open() {}

    @Override
    public void close() {}
  }
}

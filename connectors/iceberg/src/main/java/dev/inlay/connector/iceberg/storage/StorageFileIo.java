package dev.inlay.connector.iceberg.storage;

import dev.inlay.engine.error.Limit;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.StorageWriter.IfExists;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.storage.address.Address;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.inmemory.InMemoryInputFile;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;
import org.apache.iceberg.io.SeekableInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Lets Iceberg's library read and write metadata through Inlay's storage, for one execution, which
 * counts the requests and can stop them. A file is read whole, in one request.
 */
public final class StorageFileIo implements FileIO {
  private static final long serialVersionUID = 1L;

  private final transient TablePaths paths;
  private final transient QueryContext context;

  public StorageFileIo(TablePaths paths, QueryContext context) {
    this.paths = paths;
    this.context = context;
    AvroCodecs.register();
  }

  public static byte[] readWhole(StoredFile file, QueryContext context) {
    Limit.FOOTER_SIZE.check(file.size(), "The metadata in " + file.path());
    byte[] bytes = new byte[(int) file.size()];
    try (RangeReader reader = file.open(context)) {
      if (bytes.length > 0) {
        reader.read(0, bytes, 0, bytes.length);
      }
    }
    return bytes;
  }

  @Override
  public InputFile newInputFile(String location) {
    return new Input(location);
  }

  @Override
  public OutputFile newOutputFile(String location) {
    return new Output(location);
  }

  /** Iceberg deletes only to clear up, which goes on after the statement is stopped. */
  @Override
  public void deleteFile(String location) {
    QueryContext clearing = context.unstoppable();
    StoredFile file = find(location, clearing);
    if (file != null) {
      file.storage().writer().delete(List.of(file), clearing);
    }
  }

  @Override
  public Map<String, String> properties() {
    return Map.of();
  }

  /** No earlier listing may answer, since the file may have been written a moment ago. */
  private @Nullable StoredFile find(String location, QueryContext asking) {
    Address address = paths.resolve(location);
    return address.storage().uncached().findFile(address.path(), asking.afresh());
  }

  private final class Input implements InputFile {
    private final String location;
    private @Nullable StoredFile found;

    Input(String location) {
      this.location = location;
    }

    @Override
    public long getLength() {
      return require().size();
    }

    @Override
    public SeekableInputStream newStream() {
      return new InMemoryInputFile(location, readWhole(require(), context)).newStream();
    }

    @Override
    public String location() {
      return location;
    }

    @Override
    public boolean exists() {
      return find(location, context) != null;
    }

    private StoredFile require() {
      if (found == null) {
        found = find(location, context);
      }
      if (found == null) {
        throw new NotFoundException("No such file: %s", paths.resolve(location).path());
      }
      return found;
    }
  }

  private final class Output implements OutputFile {
    private final String location;

    Output(String location) {
      this.location = location;
    }

    /** Of several writers of one path exactly one succeeds. The others fail as they close. */
    @Override
    public PositionOutputStream create() {
      return open(IfExists.KEEP);
    }

    @Override
    public PositionOutputStream createOrOverwrite() {
      return open(IfExists.REPLACE);
    }

    @Override
    public String location() {
      return location;
    }

    @Override
    public InputFile toInputFile() {
      return new Input(location);
    }

    private PositionOutputStream open(IfExists ifExists) {
      return new Gathering(paths.resolve(location), ifExists);
    }
  }

  /** Holds the bytes until it is closed, so a writer that is abandoned leaves no upload open. */
  private final class Gathering extends PositionOutputStream {
    private final Address address;
    private final IfExists ifExists;
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private boolean closed;

    Gathering(Address address, IfExists ifExists) {
      this.address = address;
      this.ifExists = ifExists;
    }

    @Override
    public long getPos() {
      return bytes.size();
    }

    @Override
    public void write(int value) {
      bytes.write(value);
    }

    @Override
    public void write(byte[] from, int at, int length) {
      bytes.write(from, at, length);
    }

    @Override
    public void close() {
      if (closed) {
        return;
      }
      closed = true;
      if (!address.storage().writer().put(address.path(), bytes.toByteArray(), ifExists, context)) {
        throw new AlreadyExistsException("%s exists already", address.path());
      }
    }
  }
}

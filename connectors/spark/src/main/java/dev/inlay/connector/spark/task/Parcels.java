package dev.inlay.connector.spark.task;

import static java.util.Objects.requireNonNull;

import dev.inlay.connector.spark.request.ReadOptions;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.lake.catalog.Lake;
import dev.inlay.lake.format.FileFormat;
import dev.inlay.lake.format.FileFormats;
import dev.inlay.lake.layout.FileView;
import dev.inlay.lake.storage.Entry;
import dev.inlay.lake.storage.Storage;
import dev.inlay.lake.storage.StorageOptions;
import dev.inlay.lake.storage.address.Address;
import dev.inlay.lake.text.csv.Precedents;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Carries the lake's plain data from the driver to an executor. A record travels as its components,
 * and a storage or a format as a name, by which the executor finds its own.
 */
public final class Parcels {
  private static final ClassValue<Shape> SHAPES =
      new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
          return Shape.of(type);
        }
      };

  private final ReadOptions options;
  private final StorageOptions storageKeys;
  private final FileFormats formats;

  /** What each storage is opened by. */
  private final Map<Storage, String> locations = new HashMap<>();

  private record Components(Class<?> type, List<@Nullable Object> values) implements Serializable {}

  private record StorageAt(String location) implements Serializable {}

  /** The options give the rest of a format, but not what the table's other files have shown. */
  private record FormatOf(String extension, @Nullable Precedents precedents)
      implements Serializable {}

  private enum PlainView {
    INSTANCE
  }

  private record Shape(Constructor<?> constructor, List<Method> accessors) {
    static Shape of(Class<?> type) {
      List<Method> accessors =
          Stream.of(type.getRecordComponents()).map(RecordComponent::getAccessor).toList();
      try {
        return new Shape(
            type.getConstructor(
                accessors.stream().map(Method::getReturnType).toArray(Class<?>[]::new)),
            accessors);
      } catch (NoSuchMethodException e) {
        throw new InlayException(
            ErrorCode.INTERNAL, type + " is not public, so no task can carry it", e);
      }
    }
  }

  /** For one thread. */
  public Parcels(ReadOptions options) {
    this.options = options;
    this.storageKeys = options.lake().storage();
    this.formats = new FileFormats(Lake.FORMATS).choose(options.format());
  }

  public byte[] pack(Object contents) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (Packer out = new Packer(bytes)) {
      out.writeObject(contents);
    } catch (IOException e) {
      throw new InlayException(ErrorCode.INTERNAL, "A task cannot be packed: " + e, e);
    }
    return bytes.toByteArray();
  }

  <T> T unpack(byte[] parcel, Class<T> kind) {
    try (Unpacker in = new Unpacker(parcel)) {
      return kind.cast(in.readObject());
    } catch (IOException | ClassNotFoundException e) {
      throw new InlayException(
          ErrorCode.INTERNAL,
          "A task cannot be unpacked. Has the driver another inlay-spark.jar? " + e,
          e);
    }
  }

  /**
   * The path of a file on a web server lacks its URL's user and query, so the options give those.
   */
  private void locate(Storage storage, String path) {
    if (storage.uncached().hasFolders()) {
      locations.putIfAbsent(storage.uncached(), path);
    } else if (!locations.containsKey(storage)) {
      options
          .paths()
          .forEach(url -> locations.putIfAbsent(Address.of(url, storageKeys).storage(), url));
    }
  }

  private final class Packer extends ObjectOutputStream {
    Packer(ByteArrayOutputStream into) throws IOException {
      super(into);
      enableReplaceObject(true);
    }

    @Override
    protected Object replaceObject(Object value) throws IOException {
      if (value instanceof Entry entry) {
        locate(entry.storage(), entry.path());
      } else if (value instanceof Address address) {
        locate(address.storage(), address.path());
      } else if (value instanceof Storage storage) {
        return new StorageAt(requireNonNull(locations.get(storage.uncached())));
      } else if (value instanceof FileFormat format) {
        return new FormatOf(format.extensions().get(0), Precedents.followedBy(format));
      } else if (FileView.PLAIN.equals(value)) {
        return PlainView.INSTANCE;
      }
      if (value instanceof Serializable) {
        return value;
      }
      if (value instanceof List<?> view) {
        return new ArrayList<>(view);
      }
      return value instanceof Record ? components(value) : value;
    }

    private Components components(Object value) throws IOException {
      List<@Nullable Object> values = new ArrayList<>();
      try {
        for (Method accessor : SHAPES.get(value.getClass()).accessors()) {
          values.add(accessor.invoke(value));
        }
      } catch (ReflectiveOperationException e) {
        throw new IOException(e);
      }
      return new Components(value.getClass(), values);
    }
  }

  private final class Unpacker extends ObjectInputStream {
    Unpacker(byte[] parcel) throws IOException {
      super(new ByteArrayInputStream(parcel));
      enableResolveObject(true);
    }

    @Override
    protected Object resolveObject(Object value) throws IOException {
      if (value instanceof StorageAt storage) {
        return Address.of(storage.location(), storageKeys).storage();
      }
      if (value instanceof FormatOf format) {
        FileFormat named = requireNonNull(formats.byName("file." + format.extension()));
        return format.precedents() == null ? named : format.precedents().appliedTo(named);
      }
      if (value instanceof Components parts) {
        try {
          return SHAPES.get(parts.type()).constructor().newInstance(parts.values().toArray());
        } catch (ReflectiveOperationException e) {
          throw new IOException(e);
        }
      }
      return value == PlainView.INSTANCE ? FileView.PLAIN : value;
    }
  }
}

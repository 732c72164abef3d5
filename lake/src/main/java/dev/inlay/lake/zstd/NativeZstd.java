package dev.inlay.lake.zstd;

import org.jspecify.annotations.Nullable;

/**
 * Finds zstd-jni. Its native symbols spell out its package, so the driver's jar cannot rename it as
 * it does other libraries, and holds it in a folder where only a {@link NestedLoader} looks.
 */
public final class NativeZstd {
  /** Where the driver's jar has zstd-jni's files. In any other build they are on the class path. */
  public static final String FOLDER = "dev/inlay/shaded/zstd-jni/";

  /** What the names of zstd-jni's classes start with. */
  public static final String PACKAGE = "com.github.luben.zstd.";

  private static final class Loaded {
    static final ZstdContext.@Nullable Factory FACTORY = load();
  }

  private NativeZstd() {}

  /** What {@link #load} gave at the first call. */
  public static ZstdContext.@Nullable Factory shared() {
    return Loaded.FACTORY;
  }

  /** Null where the native library cannot load. Each call may load it anew. */
  public static ZstdContext.@Nullable Factory load() {
    String nestedClass = "/" + FOLDER + PACKAGE.replace('.', '/') + "Zstd.class";
    try {
      return NativeZstd.class.getResource(nestedClass) == null
          ? new JniContexts()
          : new NestedLoader()
              .loadClass(JniContexts.class.getName())
              .asSubclass(ZstdContext.Factory.class)
              .getConstructor()
              .newInstance();
    } catch (ReflectiveOperationException | LinkageError | SecurityException e) {
      return null;
    }
  }
}

package dev.inlay.lake.storage.local;

import static java.util.Objects.requireNonNull;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.lake.storage.PercentEscapes;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HexFormat;

/**
 * Converts between text and local paths. The JDK encodes file names in the locale's charset, which
 * under the C locale cannot spell {@code Zürich}. A URI carries the bytes, so names that are not
 * ASCII go through one and are always UTF-8.
 */
final class LocalPaths {
  private static final String SCHEME = "file:";
  private static final boolean NAMES_ARE_BYTES = File.separatorChar == '/';

  private LocalPaths() {}

  /** The absolute form of a path or a {@code file:} URI. */
  static String absolute(String location) {
    try {
      String path = isUri(location) ? pathOfUri(location) : location;
      if (NAMES_ARE_BYTES && !path.startsWith("/")) {
        path = text(Path.of("").toAbsolutePath()) + "/" + path;
      }
      return text(withoutDots(path(path).toAbsolutePath()));
    } catch (IllegalArgumentException e) {
      throw new InlayException(ErrorCode.BAD_LOCATION, "No such file or folder: " + location, e);
    }
  }

  static boolean isAbsolute(String written) {
    return isUri(written) || written.startsWith("/") || new File(written).isAbsolute();
  }

  /** A path with its links followed, as far as it exists. */
  static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException absent) {
      Path known = requireNonNull(path.getRoot());
      for (Path name : path) {
        // A ".." may lead from what is absent back to what exists, and that may be a link.
        known = realIfThere(known.resolve(name).normalize());
      }
      return known;
    }
  }

  private static Path realIfThere(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException absent) {
      return path;
    }
  }

  static Path path(String absolute) {
    if (!NAMES_ARE_BYTES || isAscii(absolute)) {
      return Path.of(absolute);
    }
    StringBuilder uri = new StringBuilder("file://");
    for (byte each : absolute.getBytes(StandardCharsets.UTF_8)) {
      uri.append(each == '/' ? "/" : "%" + HexFormat.of().toHexDigits(each));
    }
    return Path.of(URI.create(uri.toString()));
  }

  static String text(Path absolute) {
    String text = absolute.toString().replace(File.separatorChar, '/');
    if (NAMES_ARE_BYTES && !survivesAnyCharset(text)) {
      text = absolute.toUri().getPath();
    }
    return text.length() > 1 && text.endsWith("/") && !text.endsWith(":/")
        ? text.substring(0, text.length() - 1)
        : text;
  }

  /** Whether a name that the JDK decoded is surely right: it shows unknown bytes as {@code ?}. */
  static boolean survivesAnyCharset(String name) {
    return isAscii(name) && name.indexOf('?') < 0;
  }

  private static boolean isUri(String location) {
    return location.regionMatches(true, 0, SCHEME, 0, SCHEME.length());
  }

  private static boolean isAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 127) {
        return false;
      }
    }
    return true;
  }

  /** After a link, {@code ..} is the parent of the link's target, so only the disk can say. */
  private static Path withoutDots(Path path) {
    for (Path segment : path) {
      if (segment.toString().equals("..")) {
        return real(path);
      }
    }
    return path.normalize();
  }

  /** People write such URIs by hand, so spaces and the like need no escape. */
  private static String pathOfUri(String uri) {
    String path = uri.substring(SCHEME.length());
    if (path.startsWith("//localhost/")) {
      path = path.substring("//localhost".length());
    } else if (path.startsWith("///")) {
      path = path.substring(2);
    } else if (path.startsWith("//") && NAMES_ARE_BYTES) {
      throw new InlayException(
          ErrorCode.BAD_LOCATION, uri + " names a host. A local path is written file:///path");
    }
    boolean hasDrive = !NAMES_ARE_BYTES && path.startsWith("/") && path.startsWith(":", 2);
    return PercentEscapes.decode(hasDrive ? path.substring(1) : path);
  }
}

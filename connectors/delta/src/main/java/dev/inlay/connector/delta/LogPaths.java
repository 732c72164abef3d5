package dev.inlay.connector.delta;

import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.PercentEscapes;
import dev.inlay.lake.storage.RemotePaths;
import java.util.regex.Pattern;

/** The paths in a log, which are URIs. */
final class LogPaths {
  private static final Pattern LOCAL = Pattern.compile("(?i)^file:(//(localhost)?)?(?=/)");
  private static final Pattern S3 = Pattern.compile("(?i)^s3[an]?(?=://)");

  private LogPaths() {}

  /** One spelling for each file: without escapes, and relative if the table's folder holds it. */
  static String canonical(String uri, Folder table) {
    String path = PercentEscapes.decode(uri);
    if (!path.startsWith("/") && !path.contains(":/")) {
      return path.startsWith("./") ? path.substring(2) : path;
    }
    String scheme = RemotePaths.scheme(table.path());
    if (scheme != null && path.startsWith("/")) {
      path = RemotePaths.root(table.path()) + path;
    } else if (scheme != null && S3.matcher(table.path()).lookingAt()) {
      path = S3.matcher(path).replaceFirst(scheme);
    }
    path = LOCAL.matcher(path).replaceFirst("");
    String inside = table.pathOf("");
    return path.startsWith(inside) ? path.substring(inside.length()) : path;
  }
}

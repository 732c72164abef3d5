package dev.inlay.lake.index;

import dev.inlay.lake.format.SidecarNames;
import dev.inlay.lake.storage.Folder;
import dev.inlay.lake.storage.StorageOptions;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.storage.address.Address;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Where each data file's sidecar belongs: beside it, or in one folder that mirrors the whole paths
 * of the data. That folder can then serve many lakes, however each is opened.
 *
 * @param mirror null if sidecars lie beside their data
 */
public record SidecarPlaces(@Nullable Folder mirror) {
  /** What some file system forbids in a name, and the escape character itself. */
  private static final Pattern AWKWARD = Pattern.compile("[\\x00-\\x1F%:*?\"<>|\\\\]|[. ]$");

  private static final Pattern ESCAPED = Pattern.compile("%(\\p{XDigit}{2})");

  public static SidecarPlaces of(IndexOptions index, StorageOptions storage) {
    if (index.folder() == null) {
      return new SidecarPlaces(null);
    }
    Address address = Address.of(index.folder(), storage);
    return new SidecarPlaces(new Folder(address.storage(), address.path()));
  }

  public Address of(StoredFile data) {
    Folder folder = of(data.parent());
    String name = mirror == null ? data.name() : escape(data.name());
    return new Address(folder.storage(), folder.pathOf(SidecarNames.of(name)));
  }

  /** The folder that holds the sidecars of the files directly in this one. */
  public Folder of(Folder data) {
    if (mirror == null) {
      return data;
    }
    String path =
        Arrays.stream(data.path().replaceFirst("://", "/").split("/", -1))
            .filter(segment -> !segment.isEmpty())
            .map(SidecarPlaces::escape)
            .collect(Collectors.joining("/"));
    return path.isEmpty() ? mirror : new Folder(mirror.storage(), mirror.pathOf(path));
  }

  /** The data's name for a name in the mirror. */
  public static String unescape(String name) {
    return ESCAPED
        .matcher(name)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    Character.toString(HexFormat.fromHexDigits(found.group(1)))));
  }

  private static String escape(String name) {
    Matcher awkward = AWKWARD.matcher(name);
    return awkward.replaceAll(
        found -> "%" + HexFormat.of().withUpperCase().toHexDigits((byte) found.group().charAt(0)));
  }
}

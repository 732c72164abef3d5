package dev.inlay.connector.delta;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.lake.storage.Folder;
import io.delta.kernel.internal.actions.Metadata;
import io.delta.kernel.internal.actions.Protocol;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;

/** What a table may ask of its readers. */
final class Features {
  /** Writers turn on those for variants unasked, so it is a column of the type that is refused. */
  private static final Set<String> SUPPORTED =
      Set.of(
          "columnMapping",
          "deletionVectors",
          "timestampNtz",
          "typeWidening",
          "typeWidening-preview",
          "v2Checkpoint",
          "vacuumProtocolCheck",
          "variantShredding",
          "variantShredding-preview",
          "variantType",
          "variantType-preview");

  private Features() {}

  static void check(Folder table, Protocol protocol, Metadata metadata) {
    Set<String> others = new HashSet<>(protocol.getReaderFeatures());
    others.removeAll(SUPPORTED);
    if (!others.isEmpty()) {
      throw refusal(table, others);
    }
    String format = metadata.getFormat().getProvider();
    if (!format.equalsIgnoreCase("parquet")) {
      throw unsupported(table, "data files in the format " + format);
    }
  }

  static boolean mayMapColumns(Protocol protocol) {
    return protocol.getMinReaderVersion() == 2
        || protocol.getReaderFeatures().contains("columnMapping");
  }

  static InlayException refusal(Folder table, Set<String> features) {
    return unsupported(
        table, "the reader feature " + String.join(" and ", new TreeSet<>(features)));
  }

  static InlayException unsupported(Folder table, String what) {
    return new InlayException(
        ErrorCode.UNSUPPORTED,
        "The Delta table %s has %s, which Inlay does not support".formatted(table.path(), what));
  }
}

package dev.inlay.lake.layout.folder;

import dev.inlay.engine.type.Field;
import dev.inlay.lake.format.FormatChoice;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a user says of a table's folders, in the place of what their names suggest.
 *
 * @param keys Hive keys, with the types that they are to have
 * @param format null to go by the name of each file
 */
public record Declaration(Style style, List<Field> keys, @Nullable FormatChoice format) {
  public static final Declaration NONE = new Declaration(Style.DETECTED, List.of());

  public Declaration(Style style, List<Field> keys) {
    this(style, keys, null);
  }

  /** Whether it speaks of keys, which a single file cannot have. */
  public boolean needsFolders() {
    return style == Style.DATED || !keys.isEmpty();
  }

  /** Which folder names are partition keys. */
  public enum Style {
    /** Both Hive and date labels. */
    DETECTED,
    /** None. */
    FLAT,
    /** Hive labels only. */
    HIVE,
    /** As detected, and the table must have dates. */
    DATED;

    /** The labels of a folder inside another, or null if it is no part of the table. */
    @Nullable Labels enter(Labels outer, String name) {
      return switch (this) {
        case FLAT -> outer;
        case HIVE -> HiveLabel.parse(name) == null ? outer : outer.enter(name);
        case DETECTED, DATED -> {
          // A plain folder in the root is a table of its own. Inside a partition it is more files.
          Labels inner = outer.enter(name);
          yield inner.isEmpty() ? null : inner;
        }
      };
    }
  }
}

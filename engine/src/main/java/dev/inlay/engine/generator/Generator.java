package dev.inlay.engine.generator;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function that gives any number of rows for each row of arguments. Safe to share. */
public interface Generator {
  /** In the place of a position, asks for a row of NULLs. */
  long NO_POSITION = -1;

  String name();

  /** How many arguments it takes. */
  int arity();

  /** The types of the columns that it gives. */
  List<DataType> types();

  Sequences open(List<Vector> arguments);

  /** A flag for each row that has {@link #NO_POSITION}, or null if none has. */
  static boolean @Nullable [] padding(long[] positions, int count) {
    boolean[] flags = null;
    for (int i = 0; i < count; i++) {
      if (positions[i] == NO_POSITION) {
        flags = flags == null ? new boolean[count] : flags;
        flags[i] = true;
      }
    }
    return flags;
  }

  /** What the rows of one batch give. */
  interface Sequences {
    long length(int row);

    /** The entry at each position, from zero, of each row's sequence. Both only ever advance. */
    List<Vector> read(int[] rows, long[] positions, int count);
  }
}

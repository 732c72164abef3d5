package dev.inlay.lake.parquet.write;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.vector.Batch;
import dev.inlay.engine.vector.ListVector;
import dev.inlay.engine.vector.StructVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.lake.bytes.ByteSink;
import dev.inlay.lake.parquet.schema.Levels;
import java.util.Arrays;

/**
 * Takes a batch apart for one leaf: into entries with two levels each, and the values of those that
 * reach the leaf. It descends a node at a time, for all rows at once.
 */
final class Shredder {
  /** The position of an entry that stopped at a NULL or an empty list. */
  private static final int ENDED = -1;

  private final WrittenLeaf leaf;
  private int count;

  /** Where each entry is in the vector of the node that has been reached. */
  private int[] positions;

  private byte[] repetitions;
  private byte[] definitions;

  /** The definition level of the entries that have not ended. */
  private int defined;

  private Shredder(WrittenLeaf leaf, int rows) {
    this.leaf = leaf;
    this.count = rows;
    this.positions = new int[rows];
    this.repetitions = new byte[rows];
    this.definitions = new byte[rows];
    Arrays.setAll(positions, row -> row);
  }

  /** Appends the levels that the leaf has, a byte each, and returns its values. */
  static Vector shred(WrittenLeaf leaf, Batch batch, ByteSink repetitions, ByteSink definitions) {
    Levels levels = leaf.node().levels();
    Vector column = batch.column(leaf.column());
    if (leaf.steps().size() == 1 && !column.mayHaveNulls()) {
      definitions.repeat(levels.defined(), batch.size());
      return column;
    }
    Shredder shredder = new Shredder(leaf, batch.size());
    Vector values = shredder.descend(column);
    if (levels.repetition() > 0) {
      repetitions.write(shredder.repetitions, 0, shredder.count);
    }
    definitions.write(shredder.definitions, 0, shredder.count);
    return values;
  }

  private Vector descend(Vector column) {
    Vector vector = column;
    for (WrittenLeaf.Step step : leaf.steps().subList(1, leaf.steps().size())) {
      vector = vector.flatten();
      endAtNulls(vector, step.levels());
      if (step.field() == WrittenLeaf.Step.ELEMENTS) {
        expand((ListVector) vector, step.levels());
        vector = ((ListVector) vector).elements();
      } else {
        vector = ((StructVector) vector).fields().get(step.field());
      }
    }
    endAtNulls(vector, leaf.node().levels());
    int values = 0;
    for (int i = 0; i < count; i++) {
      if (positions[i] != ENDED) {
        definitions[i] = (byte) defined;
        positions[values++] = positions[i];
      }
    }
    return values == vector.size() ? vector : vector.take(positions, values);
  }

  private void endAtNulls(Vector vector, Levels levels) {
    boolean[] nulls = vector.nulls();
    for (int i = 0; nulls != null && i < count; i++) {
      if (positions[i] != ENDED && nulls[positions[i]]) {
        if (levels.defined() == defined) {
          throw new InlayException(
              ErrorCode.INVALID_ARGUMENT,
              "Column "
                  + leaf.node().name()
                  + " cannot store NULL, since Parquet has it as required");
        }
        positions[i] = ENDED;
        definitions[i] = (byte) defined;
      }
    }
    defined = levels.defined();
  }

  /** Gives each element of a list an entry. */
  private void expand(ListVector lists, Levels levels) {
    int total = 0;
    for (int i = 0; i < count; i++) {
      total += positions[i] == ENDED ? 1 : Math.max(1, lists.length(positions[i]));
    }
    int[] newPositions = new int[total];
    byte[] newRepetitions = new byte[total];
    byte[] newDefinitions = new byte[total];
    Arrays.fill(newRepetitions, (byte) (levels.repetition() + 1));
    int at = 0;
    for (int i = 0; i < count; i++) {
      int list = positions[i];
      newRepetitions[at] = repetitions[i];
      if (list == ENDED || lists.length(list) == 0) {
        newDefinitions[at] = list == ENDED ? definitions[i] : (byte) defined;
        newPositions[at++] = ENDED;
      } else {
        for (int element = lists.offsets()[list]; element < lists.offsets()[list + 1]; element++) {
          newPositions[at++] = element;
        }
      }
    }
    count = total;
    positions = newPositions;
    repetitions = newRepetitions;
    definitions = newDefinitions;
    defined++;
  }
}

package dev.inlay.engine.expression;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.vector.ConstantVector;
import dev.inlay.engine.vector.Vector;
import dev.inlay.engine.vector.VectorBuilder;

/** Puts together a vector whose rows come from several branches. */
final class Patchwork {
  private final VectorBuilder values;
  private final int[] positions;

  Patchwork(DataType type, int size) {
    values = VectorBuilder.of(type);
    positions = new int[size];
  }

  /** Sets some rows to the values of a piece, in place of any that they had. */
  void put(int[] rows, Vector piece) {
    int start = values.size();
    int mask = piece instanceof ConstantVector ? 0 : -1;
    values.appendAll(piece instanceof ConstantVector constant ? constant.value() : piece);
    for (int i = 0; i < piece.size(); i++) {
      positions[rows[i]] = start + (i & mask);
    }
  }

  Vector build() {
    return values.build().take(positions, positions.length);
  }
}

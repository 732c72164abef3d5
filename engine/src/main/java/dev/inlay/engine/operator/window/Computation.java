package dev.inlay.engine.operator.window;

import dev.inlay.engine.vector.Vector;

/** One call over one block, which is asked for its slices in order. */
interface Computation {
  Vector compute(Block.Slice slice);

  /** The memory held besides the block's. */
  long retainedBytes();
}

package dev.inlay.lake.text.jsonl;

import dev.inlay.engine.vector.BytesVector;
import dev.inlay.engine.vector.Vector;

/** Turns JSON values of one type into vectors. One thread uses it at a time. */
interface Decoder {
  /** The values lie in the chunk, and their grammar is sound. Text may be borrowed from there. */
  Vector decode(BytesVector values);
}

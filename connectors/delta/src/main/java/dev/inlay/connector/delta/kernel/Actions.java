package dev.inlay.connector.delta.kernel;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/** Reads the actions of some kinds from one file of a log. Each is an object of its kind alone. */
interface Actions extends AutoCloseable {
  /** The next few, or none at the end. */
  List<ObjectNode> next();

  @Override
  void close();
}

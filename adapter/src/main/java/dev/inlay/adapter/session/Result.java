package dev.inlay.adapter.session;

import dev.inlay.engine.type.Field;
import dev.inlay.engine.vector.BatchReader;
import java.util.List;

/** The rows of one execution. Its end, or closing it, settles {@code sys.last_query}. */
public interface Result extends BatchReader {
  /** The labels and types of the columns. Labels may be empty or repeated. */
  List<Field> columns();

  /** The warnings so far. */
  List<String> warnings();
}

package dev.inlay.lake.text.value;

import dev.inlay.engine.type.DataType;
import dev.inlay.engine.vector.BytesVector;
import java.nio.charset.StandardCharsets;

/** Text that is no value of its column's type. The syntax that catches it knows the place. */
public final class Unfit extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final int QUOTED_BYTES = 60;

  private final int row;

  public Unfit(BytesVector texts, int row, DataType type) {
    super("'" + quote(texts, row) + "' is not a value of the type " + type, null, false, false);
    this.row = row;
  }

  /** Its position among the texts that were converted. */
  public int row() {
    return row;
  }

  private static String quote(BytesVector texts, int row) {
    int length = Math.min(texts.length(row), QUOTED_BYTES);
    return new String(texts.data(), texts.starts()[row], length, StandardCharsets.UTF_8)
        + (length < texts.length(row) ? "..." : "");
  }
}

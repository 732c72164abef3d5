package dev.inlay.lake.format;

import java.util.List;

/**
 * The numbers by which table formats know the fields of a file, in the shape of its types.
 *
 * @param parts a struct's fields, a list's element, or a map's key and value
 */
public record FieldIds(int id, List<FieldIds> parts) {
  public static final int MISSING = -1;
  public static final FieldIds NONE = new FieldIds(MISSING, List.of());

  public FieldIds part(int position) {
    return position < parts.size() ? parts.get(position) : NONE;
  }
}

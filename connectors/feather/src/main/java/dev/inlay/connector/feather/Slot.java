package dev.inlay.connector.feather;

/**
 * What comes before an array in a batch, as far as the schema tells.
 *
 * @param array its position among the arrays
 * @param views the arrays of views, each of which has any number of further buffers
 * @param unions the unions, each of which has one further buffer in V4
 */
record Slot(int array, int buffers, int views, int unions) {
  static final Slot FIRST = new Slot(0, 0, 0, 0);

  Slot after(Layout.Kind kind) {
    return new Slot(
        array + 1,
        buffers + kind.buffers,
        views + (kind == Layout.Kind.VIEW ? 1 : 0),
        unions + (kind.isUnion() ? 1 : 0));
  }
}

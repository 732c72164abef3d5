package dev.inlay.engine.operator.join;

import dev.inlay.engine.memory.MemoryAccount;
import dev.inlay.engine.operator.hash.KeyIds;
import dev.inlay.engine.operator.hash.KeyTable;
import dev.inlay.engine.operator.pipeline.OperatorContext;
import dev.inlay.engine.plan.JoinKey;
import dev.inlay.engine.type.DataType;
import dev.inlay.engine.vector.Batch;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Finds rows by key. Each distinct key has a dense id: its rank in a bitmap if it is one whole
 * number from a narrow range, else its place in a hash table. The rows of each id are listed
 * together.
 */
final class RowIndex {
  static final String PURPOSE = "A join";
  static final int MAX_ROWS = 1 << 30;

  private final List<JoinKey> keys;
  private final MemoryAccount.Holding holding;
  private final KeyIds ids;

  /**
   * Where each id's rows begin in {@link #rows}, and where the last one's end. Empty if {@link
   * #isUnique}.
   */
  private final int[] starts;

  private final int[] rows;

  /**
   * Leaves out the rows that are not {@code included}, and those with a NULL that matches nothing.
   */
  RowIndex(
      Batch all,
      List<DataType> types,
      List<JoinKey> keys,
      IntPredicate included,
      OperatorContext context) {
    this.keys = keys;
    this.holding = context.memory().newSpillingHolding(PURPOSE);
    // While it is built, the index has up to four numbers for each row.
    long listBytes = 4L * Integer.BYTES * all.size();
    holding.resize(listBytes);
    Batch columns = all.project(keys.stream().map(JoinKey::right).toList());
    int[] members = members(columns, included);
    int[] idOf = new int[members.length];
    KeyIds ranks = keys.size() == 1 ? KeyRanks.assign(columns.column(0), members, idOf) : null;
    if (ranks != null) {
      this.ids = ranks;
    } else {
      KeyTable table = new KeyTable(keys.stream().map(key -> types.get(key.right())).toList());
      int[] assigned = new int[Math.min(members.length, Batch.MAX_ROWS)];
      for (int first = 0; first < members.length; first += Batch.MAX_ROWS) {
        context.checkCancelled();
        int count = Math.min(Batch.MAX_ROWS, members.length - first);
        table.assign(
            columns.take(Arrays.copyOfRange(members, first, first + count), count), assigned);
        System.arraycopy(assigned, 0, idOf, first, count);
        holding.resize(listBytes + table.retainedBytes());
      }
      this.ids = table;
    }
    this.rows = new int[members.length];
    this.starts = new int[ids.size() == members.length ? 0 : ids.size() + 1];
    list(members, idOf);
    holding.resize(ids.retainedBytes() + Integer.BYTES * ((long) rows.length + starts.length));
  }

  List<JoinKey> keys() {
    return keys;
  }

  KeyIds ids() {
    return ids;
  }

  /** Whether each id has exactly one row, which is then at that position of {@link #rows}. */
  boolean isUnique() {
    return starts.length == 0;
  }

  int[] rows() {
    return rows;
  }

  int start(int id) {
    return isUnique() ? id : starts[id];
  }

  void release() {
    holding.resize(0);
  }

  private int[] members(Batch columns, IntPredicate included) {
    int[] members = new int[columns.size()];
    int count = 0;
    for (int row = 0; row < members.length; row++) {
      members[count] = row;
      count += included.test(row) ? 1 : 0;
    }
    for (int key = 0; key < keys.size(); key++) {
      if (!keys.get(key).nullsMatch()) {
        count = KeyBitmap.dropNulls(columns.column(key), members, count);
      }
    }
    return count == members.length ? members : Arrays.copyOf(members, count);
  }

  /** A counting sort, which keeps the rows of one key in their order. */
  private void list(int[] members, int[] idOf) {
    if (isUnique()) {
      for (int i = 0; i < members.length; i++) {
        rows[idOf[i]] = members[i];
      }
      return;
    }
    for (int id : idOf) {
      starts[id]++;
    }
    for (int id = 1; id < starts.length; id++) {
      starts[id] += starts[id - 1];
    }
    for (int i = members.length - 1; i >= 0; i--) {
      rows[--starts[idOf[i]]] = members[i];
    }
  }
}

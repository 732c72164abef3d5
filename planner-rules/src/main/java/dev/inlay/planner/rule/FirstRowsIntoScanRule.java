package dev.inlay.planner.rule;

import dev.inlay.planner.rel.ScanWork;
import java.util.List;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Tells a scan of a LIMIT, and of its order when the first key is a stored value. The sort stays,
 * because the scan may return more rows than it needs to.
 */
final class FirstRowsIntoScanRule extends OverScanRule<Sort> {
  FirstRowsIntoScanRule(boolean throughProject) {
    super(Sort.class, throughProject);
  }

  @Override
  @Nullable RelNode rewrite(Sort sort, Input input) {
    if (sort.fetch == null) {
      return null;
    }
    ScanWork.Order order = null;
    List<RelFieldCollation> keys = sort.getCollation().getFieldCollations();
    if (!keys.isEmpty()) {
      RelFieldCollation key = keys.get(0);
      RexNode path = input.path(key.getFieldIndex());
      if (path == null || !input.hasBounds(path)) {
        return null;
      }
      boolean nullsFirst = key.nullDirection == RelFieldCollation.NullDirection.FIRST;
      order = new ScanWork.Order(path, key.direction.isDescending(), nullsFirst);
    }
    ScanWork work =
        input.scan().work().withFirstRows(new ScanWork.FirstRows(sort.fetch, sort.offset, order));
    return sort.copy(sort.getTraitSet(), List.of(input.with(work)));
  }
}

package dev.inlay.connector.iceberg;

import dev.inlay.engine.condition.Condition;
import dev.inlay.engine.condition.ValueSet;
import dev.inlay.engine.source.ScanColumn;
import dev.inlay.lake.layout.FileView;
import dev.inlay.lake.layout.WantedRows;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types.NestedField;

/** One partition spec as a scan sees it: which partitions it wants, and the constants of each. */
final class Partitioning {
  private final PartitionSpec spec;
  private final Columns columns;

  /** Its columns are the positions of the spec's fields. */
  private final Condition wanted;

  Partitioning(PartitionSpec recorded, Columns columns, WantedRows rows) {
    this.spec = withDroppedSources(recorded, columns);
    this.columns = columns;
    this.wanted = project(rows.condition(), rows.columns());
  }

  PartitionSpec spec() {
    return spec;
  }

  boolean mayWant(ManifestFile manifest) {
    List<ManifestFile.PartitionFieldSummary> summaries = manifest.partitions();
    if (summaries == null || summaries.size() != spec.fields().size()) {
      return !wanted.isNever();
    }
    return mayWant(
        field -> {
          Type type = spec.partitionType().fields().get(field).type();
          return RecordedBounds.of(summaries.get(field)).values(type);
        });
  }

  boolean mayWant(ManifestEntry.Partition partition) {
    return mayWant(field -> ValueSet.only(partition.values().get(field)));
  }

  private boolean mayWant(IntFunction<ValueSet> possible) {
    return wanted.isAlways()
        || !wanted.narrow((field, values) -> values.judge(possible.apply(field))).isNever();
  }

  /** The columns that are partitioned by their own values. An imported file may lack them. */
  List<FileView.Constant> constants(ManifestEntry.Partition partition) {
    List<FileView.Constant> constants = new ArrayList<>();
    for (int i = 0; i < spec.fields().size(); i++) {
      PartitionField field = spec.fields().get(i);
      String name = field.transform().isIdentity() ? columns.nameOfWhole(field.sourceId()) : null;
      if (name != null) {
        constants.add(new FileView.Constant(name, partition.values().get(i)));
      }
    }
    return constants;
  }

  private Condition project(Condition condition, List<ScanColumn> named) {
    if (condition instanceof Condition.AllOf all) {
      return Condition.allOf(all.parts().stream().map(part -> project(part, named)).toList());
    }
    if (condition instanceof Condition.AnyOf any) {
      return Condition.anyOf(any.parts().stream().map(part -> project(part, named)).toList());
    }
    Condition.Within leaf = (Condition.Within) condition;
    NestedField source = columns.scalar(named.get(leaf.column()));
    List<Condition> implied = new ArrayList<>();
    for (int i = 0; source != null && i < spec.fields().size(); i++) {
      PartitionField field = spec.fields().get(i);
      if (field.sourceId() == source.fieldId()) {
        implied.add(
            Condition.within(i, Projection.of(field.transform(), source.type(), leaf.values())));
      }
    }
    return Condition.allOf(implied);
  }

  /** Iceberg would not read the values of a dropped column, which still tell partitions apart. */
  private static PartitionSpec withDroppedSources(PartitionSpec spec, Columns columns) {
    List<Integer> ids = spec.fields().stream().map(PartitionField::sourceId).distinct().toList();
    if (ids.stream().allMatch(id -> spec.schema().findField(id) != null)) {
      return spec;
    }
    List<NestedField> sources = new ArrayList<>();
    for (int id : ids) {
      NestedField field = columns.find(id);
      if (field == null) {
        return spec;
      }
      sources.add(NestedField.optional(id, "source field " + id, field.type()));
    }
    return spec.toUnbound().bind(new Schema(sources));
  }
}

package dev.inlay.connector.spark.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.connector.spark.request.ReadOptions;
import dev.inlay.engine.type.Bytes;
import dev.inlay.engine.type.DecimalType;
import dev.inlay.engine.type.SimpleType;
import dev.inlay.engine.type.StructType;
import dev.inlay.lake.layout.DataFile;
import dev.inlay.lake.layout.FileView;
import dev.inlay.lake.layout.Portion;
import dev.inlay.lake.layout.Sighting;
import dev.inlay.lake.managed.DeleteFile;
import dev.inlay.lake.managed.ManagedView;
import dev.inlay.lake.managed.MappedField;
import dev.inlay.lake.parquet.ParquetFormat;
import dev.inlay.lake.storage.StorageOptions;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.lake.storage.address.Address;
import dev.inlay.lake.text.csv.Csv;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;

class ParcelsTest {
  @Test
  void aManagedFileArrivesWithItsViewAndItsDeletes() {
    ReadOptions options = new ReadOptions(Map.of("path", "/t"), "UTC", Configuration::new);
    Address deletes = Address.of("/t/deletes.parquet", StorageOptions.NONE);
    MappedField inner =
        new MappedField("n", new DecimalType(30, 2), 2, List.of("n"), List.of(), null);
    List<MappedField> schema =
        List.of(
            new MappedField(
                "s",
                new StructType(MappedField.fields(List.of(inner))),
                1,
                List.of("old"),
                List.of(inner),
                null),
            new MappedField(
                "k", SimpleType.VARCHAR, 3, List.of("k"), List.of(), Bytes.utf8("initial")));
    ManagedView view =
        new ManagedView(
            schema,
            List.of(new FileView.Constant("k", null)),
            List.of(
                new DeleteFile.Positions(deletes, "file:/t/a.parquet"),
                new DeleteFile.Equal(deletes, schema.subList(0, 1)),
                new DeleteFile.StoredVector(deletes, 4, 2),
                new DeleteFile.InlineVector(Bytes.utf8("bits"), 1)));
    StoredFile stored = new StoredFile(deletes.storage(), "/t/a.parquet", 10, "v1", 7);
    TaskFiles sent =
        new TaskFiles(
            List.of(
                new DataFile(stored, ParquetFormat.INSTANCE, List.of(), Sighting.UNKNOWN, view)
                    .only(new Portion.Share(1, 2)),
                new DataFile(stored, Csv.TABS, Arrays.asList(1L, null))));

    byte[] parcel = new Parcels(options).pack(sent);

    assertThat(new Parcels(options).unpack(parcel, TaskFiles.class)).isEqualTo(sent);
  }
}

package dev.inlay.lake.catalog;

import dev.inlay.engine.source.Source;
import dev.inlay.engine.type.Field;
import dev.inlay.lake.layout.DateKeys;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table, with the schema that it had when first used. Its files are listed by each scan.
 *
 * @param columns the merged columns of the files, then the partition keys
 * @param keyCount how many of the columns are partition keys
 * @param dateKeys null if FOR does not apply to the table
 */
public record LakeTable(
    TableName name,
    List<Field> columns,
    int keyCount,
    Source source,
    @Nullable DateKeys dateKeys) {}

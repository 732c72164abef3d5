package dev.inlay.connector.spark.task;

import dev.inlay.connector.spark.request.Pushed;
import dev.inlay.engine.type.Field;
import dev.inlay.lake.commit.Snapshot;
import java.util.List;

/**
 * What all the tasks of one scan share.
 *
 * @param columns the table's, without the hidden ones
 * @param keys the last of those, whose values come with each file
 * @param versions those that the driver listed
 */
public record Job(
    String name,
    List<Field> columns,
    List<Field> keys,
    Pushed pushed,
    List<Snapshot.Mark> versions) {}

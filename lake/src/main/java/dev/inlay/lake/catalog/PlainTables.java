package dev.inlay.lake.catalog;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.engine.source.Source;
import dev.inlay.engine.source.TableEstimate;
import dev.inlay.engine.type.Field;
import dev.inlay.lake.format.FileContents;
import dev.inlay.lake.format.FileFormats;
import dev.inlay.lake.index.SidecarPlaces;
import dev.inlay.lake.index.Sidecars;
import dev.inlay.lake.layout.DataFile;
import dev.inlay.lake.layout.DateKeys;
import dev.inlay.lake.layout.Layout;
import dev.inlay.lake.layout.ReformattedLayout;
import dev.inlay.lake.layout.Survey;
import dev.inlay.lake.schema.SchemaMerger;
import dev.inlay.lake.storage.Storage;
import dev.inlay.lake.text.csv.Precedents;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/** Makes tables of the files that surveys have found, with the columns that their footers show. */
record PlainTables(
    Storage storage, LakeOptions options, SidecarPlaces sidecarPlaces, SourceFactory sources) {

  /** Makes the scan of a table. */
  interface SourceFactory {
    Source create(
        String name,
        List<Field> columns,
        Layout layout,
        Supplier<TableEstimate> estimates,
        Sidecars sidecars);
  }

  LakeTable load(TableName name, String place, Survey survey, QueryContext context) {
    Sampled sampled = sample(survey, context);
    Precedents precedents = Precedents.of(sampled.contents());
    Layout layout =
        precedents == null
            ? survey.layout()
            : new ReformattedLayout(survey.layout(), precedents::appliedTo);
    List<Field> columns = new ArrayList<>(sampled.schemas(survey.layout(), context).merge());
    DateKeys dateKeys = layout.dateKeys(columns.size());
    columns.addAll(layout.partitionKeys());
    if (columns.isEmpty() && survey.files().isEmpty()) {
      throw new InlayException(ErrorCode.UNKNOWN_TABLE, place + " holds no data files");
    }
    List<Field> all = List.copyOf(columns);
    List<DataFile> described = Footers.sample(survey.files(), options.schemaFiles());
    Source source =
        sources.create(
            name.toString(),
            all,
            layout,
            new SampledEstimate(all, survey.files(), described),
            new Sidecars(sidecarPlaces, options.index().maxSelectivity(), storage, survey.files()));
    return new LakeTable(name, all, layout.partitionKeys().size(), source, dateKeys);
  }

  SchemaMerger fileSchemas(Survey survey, QueryContext context) {
    return sample(survey, context).schemas(survey.layout(), context);
  }

  private Sampled sample(Survey survey, QueryContext context) {
    // A partition that has no reader fails only the scans that come to it, unless all are so.
    List<DataFile> readable = new ArrayList<>(survey.files());
    readable.removeIf(file -> !FileFormats.isReadable(file.format()));
    List<DataFile> sample =
        Footers.sample(readable.isEmpty() ? survey.files() : readable, options.schemaFiles());
    List<FileContents> schemas = Footers.read(sample, options.skipCorruptFiles(), context);
    if (options.skipCorruptFiles() && schemas.stream().allMatch(file -> file.fields().isEmpty())) {
      // Any sound file will do. If there is none, the first one's error stands.
      sample = Footers.firstSound(readable, context).map(List::of).orElse(sample);
      schemas = Footers.read(sample, false, context);
    }
    return new Sampled(sample, schemas);
  }

  /** The files that give a table its columns, and what each holds. */
  private record Sampled(List<DataFile> files, List<FileContents> contents) {
    SchemaMerger schemas(Layout layout, QueryContext context) {
      SchemaMerger merger = new SchemaMerger();
      for (int i = 0; i < files.size(); i++) {
        String path = files.get(i).file().path();
        FileContents file = contents.get(i);
        merger.add(
            column -> Objects.requireNonNullElse(file.placeOf(column, context), path),
            PathColumns.stored(file.fields(), path, layout),
            file.typing());
      }
      return merger;
    }
  }
}

package dev.inlay.planner;

import org.apache.calcite.rel.metadata.MetadataHandler;
import org.apache.calcite.rel.metadata.MetadataHandlerProvider;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.jspecify.annotations.Nullable;

/**
 * Calcite fetches its metadata source at many steps, but with simplification off it asks nothing of
 * it. The usual one generates and compiles code when first used, which would slow the first query.
 */
final class NoMetadata extends RelMetadataQuery {
  private static final MetadataHandlerProvider NO_HANDLERS =
      new MetadataHandlerProvider() {
        @Override
        public <H extends MetadataHandler<?>> @Nullable H handler(Class<H> handlerClass) {
          return null;
        }
      };

  NoMetadata() {
    super(NO_HANDLERS);
  }
}

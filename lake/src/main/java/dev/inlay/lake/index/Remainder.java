package dev.inlay.lake.index;

import static java.util.Objects.requireNonNull;

import dev.inlay.lake.binding.BoundColumn;
import dev.inlay.lake.format.FileContents;
import dev.inlay.lake.format.RowGroup;
import dev.inlay.lake.index.format.PageMaps;
import dev.inlay.lake.index.format.Root;
import dev.inlay.lake.prune.Candidate;
import dev.inlay.lake.prune.Matches;
import dev.inlay.lake.prune.Prospect;
import dev.inlay.lake.prune.StreamedFile;
import dev.inlay.lake.text.Excerpts;
import dev.inlay.lake.text.TextContents;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** What a scan would read of a file without its index, and how the index narrows that. */
sealed interface Remainder {
  /** In order, and at least one. */
  List<? extends Prospect> parts();

  List<BoundColumn> columns();

  /** Whether only a miss saves work. */
  boolean isSmall();

  long rows(Root root);

  /** What a scan would decode. */
  long bytes();

  /** How many page maps the sidecar has. */
  int rowGroups();

  /**
   * The parts that have some of these positions, each with them.
   *
   * @param answered the scan's columns that were looked up
   */
  List<? extends Prospect> narrow(long[] positions, BitSet answered, OpenSidecar sidecar);

  /**
   * The row groups that statistics have left.
   *
   * @param hasJoins whether the keys of a join may narrow a row group that the condition does not
   */
  record RowGroups(FileContents contents, List<Candidate> parts, boolean hasJoins)
      implements Remainder {
    /** Most writers put so many rows in one page, so a hit skips nothing. */
    private static final int SMALL_ROWS = 20_000;

    @Override
    public List<BoundColumn> columns() {
      return parts.get(0).columns();
    }

    @Override
    public boolean isSmall() {
      return rows() <= SMALL_ROWS;
    }

    @Override
    public long rows(Root root) {
      return rows();
    }

    private long rows() {
      long rows = 0;
      for (Candidate candidate : parts) {
        rows += candidate.rows();
      }
      return rows;
    }

    @Override
    public long bytes() {
      long bytes = 0;
      for (Candidate candidate : parts) {
        for (int column = 0; column < candidate.columns().size(); column++) {
          bytes += candidate.bytes(column);
        }
      }
      return bytes;
    }

    @Override
    public int rowGroups() {
      return contents.rowGroups().size();
    }

    @Override
    public List<Candidate> narrow(long[] positions, BitSet answered, OpenSidecar sidecar) {
      PageMaps pages = sidecar.pageMaps(rowGroups());
      List<Candidate> hits = new ArrayList<>();
      Matches all = new Matches(positions, answered);
      long start = 0;
      for (int ordinal = 0, next = 0; next < parts.size(); ordinal++) {
        RowGroup group = contents.rowGroups().get(ordinal);
        if (parts.get(next).group() == group) {
          Candidate candidate = parts.get(next++);
          Matches own = all.within(start, start + group.rows());
          if (!hasJoins && candidate.filter().condition().isAlways()) {
            hits.add(candidate);
          } else if (own.rows().length > 0) {
            hits.add(candidate.narrowTo(own, pages.inform(group, ordinal)));
          }
        }
        start += group.rows();
      }
      return hits;
    }
  }

  /** All of a text file. */
  record WholeText(TextContents contents, StreamedFile whole) implements Remainder {
    /** It is parsed in about the time that opening a sidecar takes. */
    private static final int SMALL_BYTES = 32 << 10;

    @Override
    public List<StreamedFile> parts() {
      return List.of(whole);
    }

    @Override
    public List<BoundColumn> columns() {
      return whole.columns();
    }

    @Override
    public boolean isSmall() {
      return bytes() <= SMALL_BYTES;
    }

    @Override
    public long rows(Root root) {
      return root.rows();
    }

    @Override
    public long bytes() {
      return whole.file().size();
    }

    @Override
    public int rowGroups() {
      return 0;
    }

    @Override
    public List<StreamedFile> narrow(long[] positions, BitSet answered, OpenSidecar sidecar) {
      RecordPositions records = requireNonNull(RecordPositions.of(sidecar.root()));
      records.check(positions, contents.syntax().start());
      return List.of(
          whole.narrowTo(
              wanted ->
                  new Excerpts(
                      contents,
                      Arrays.stream(positions).mapToObj(records::unpack).iterator(),
                      wanted)));
    }
  }
}

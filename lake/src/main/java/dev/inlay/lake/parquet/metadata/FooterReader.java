package dev.inlay.lake.parquet.metadata;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.error.Limit;
import dev.inlay.lake.bytes.Allowance;
import dev.inlay.lake.bytes.ByteCursor;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.bytes.XxHash64;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.StoredFile;
import java.nio.charset.StandardCharsets;
import org.apache.parquet.format.FileMetaData;

/** Finds a file's footer and parses it, or says why the file is not readable Parquet. */
public final class FooterReader {
  private static final String MAGIC = "PAR1";
  private static final String ENCRYPTED_MAGIC = "PARE";

  /** The footer's length, then the magic. */
  private static final int TRAILER = 8;

  /** Most footers fit, so one read is enough. */
  private static final int TAIL_GUESS = 16 << 10;

  private FooterReader() {}

  /** Whether the file begins as Parquet does. A damaged one counts, so that reading it can fail. */
  public static boolean hasMagic(StoredFile file, RangeReader reader) {
    if (file.size() < MAGIC.length()) {
      return false;
    }
    byte[] head = new byte[MAGIC.length()];
    reader.read(0, head, 0, head.length);
    String magic = new String(head, StandardCharsets.ISO_8859_1);
    return magic.equals(MAGIC) || magic.equals(ENCRYPTED_MAGIC);
  }

  /** A footer as the file has it, beside what a scan takes from it. */
  public record Whole(FileMetaData stored, Footer checked) {}

  public static Footer read(StoredFile file, RangeReader reader) {
    return readWhole(file, reader).checked();
  }

  public static Whole readWhole(StoredFile file, RangeReader reader) {
    try {
      ByteCursor bytes = footerBytes(file, reader);
      long hash = XxHash64.hash(bytes.data(), bytes.position(), bytes.remaining());
      FileMetaData metadata = new FileMetaData();
      Malformed.require(
          Thrift.parse(metadata, bytes, Allowance.ofHeap()), "its metadata cannot be parsed");
      if (metadata.isSetEncryption_algorithm()) {
        throw encrypted(file);
      }
      return new Whole(metadata, new FooterConverter(file, metadata).convert(hash));
    } catch (Malformed e) {
      throw new InlayException(
          ErrorCode.CORRUPT_FILE,
          file.path() + " has a damaged Parquet footer: " + e.getMessage(),
          e);
    } catch (InlayException e) {
      throw e.code() == ErrorCode.UNSUPPORTED ? e : Place.of(file).explain(e);
    } catch (OutOfMemoryError e) {
      throw Place.of(file).explain(e);
    }
  }

  private static ByteCursor footerBytes(StoredFile file, RangeReader reader) {
    if (file.size() < MAGIC.length() + TRAILER) {
      throw noFooter(file, reader);
    }
    byte[] tail = new byte[(int) Math.min(file.size(), TAIL_GUESS)];
    reader.read(file.size() - tail.length, tail, 0, tail.length);
    String magic =
        new String(tail, tail.length - MAGIC.length(), MAGIC.length(), StandardCharsets.ISO_8859_1);
    if (!magic.equals(MAGIC)) {
      throw magic.equals(ENCRYPTED_MAGIC) ? encrypted(file) : noFooter(file, reader);
    }
    int inTail = tail.length - TRAILER;
    int length = ByteCursor.intAt(tail, inTail);
    Malformed.require(
        length > 0 && length <= file.size() - TRAILER - MAGIC.length(),
        "its length does not fit the file");
    if (length <= inTail) {
      return new ByteCursor(tail, inTail - length, inTail);
    }
    Limit.FOOTER_SIZE.check(length, "the footer");
    // What is parsed from it is never smaller than it is.
    Allowance.ofHeap().check(2L * length, "the footer");
    byte[] footer = new byte[length];
    reader.read(file.size() - TRAILER - length, footer, 0, length - inTail);
    System.arraycopy(tail, 0, footer, length - inTail, inTail);
    return new ByteCursor(footer, 0, length);
  }

  private static InlayException noFooter(StoredFile file, RangeReader reader) {
    String problem =
        hasMagic(file, reader)
            ? " is cut short or still being written: it has no Parquet footer"
            : " is not a Parquet file";
    return new InlayException(ErrorCode.CORRUPT_FILE, file.path() + problem);
  }

  private static InlayException encrypted(StoredFile file) {
    return new InlayException(
        ErrorCode.UNSUPPORTED,
        file.path() + " is encrypted, and Inlay does not read encrypted Parquet");
  }
}

package dev.inlay.connector.orc.metadata;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.connector.orc.stream.Compression;
import dev.inlay.connector.orc.stream.Source;
import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.bytes.Malformed;
import dev.inlay.lake.bytes.XxHash64;
import dev.inlay.lake.fetch.Tail;
import dev.inlay.lake.storage.ByteRange;
import dev.inlay.lake.storage.RangeReader;
import dev.inlay.lake.storage.StoredFile;
import java.io.IOException;
import org.apache.orc.OrcProto;

/**
 * The messages at the end of a file.
 *
 * @param metadata the statistics of the stripes, which may be missing
 * @param start where the stripes end
 */
public record FileTail(
    StoredFile file,
    Compression compression,
    Writer writer,
    OrcProto.Footer footer,
    OrcProto.Metadata metadata,
    long start,
    long hash) {
  private static final String MAGIC = "ORC";
  private static final int LOCAL_GUESS = 16 << 10;
  private static final int MAX_POSTSCRIPT = 255;

  public static FileTail read(StoredFile file, RangeReader reader, QueryContext context)
      throws IOException {
    Malformed.require(file.size() > MAGIC.length() + 1, "it is too short to be an ORC file");
    boolean remote = file.storage().isRemote();
    Tail tail = remote ? Tail.fetch(file, reader) : Tail.fetch(file, reader, LOCAL_GUESS);
    RangeReader input = tail.after(reader);
    byte[] last = new byte[(int) Math.min(file.size(), MAX_POSTSCRIPT + 1)];
    input.read(file.size() - last.length, last, 0, last.length);
    int scriptLength = last[last.length - 1] & 0xFF;
    OrcProto.PostScript script = postScript(last, scriptLength, input);

    ByteRange footerBytes = before(file.size() - 1 - scriptLength, script.getFooterLength());
    ByteRange metadataBytes = before(footerBytes.start(), script.getMetadataLength());
    Compression compression = Compression.of(script);
    Source source = new Source(input, compression, context);
    byte[] described = source.message(footerBytes);
    OrcProto.Footer footer = OrcProto.Footer.parseFrom(described);
    OrcProto.Metadata metadata = OrcProto.Metadata.parseFrom(source.message(metadataBytes));
    if (remote && footer.getStripesCount() > 0) {
      // The last stripe's own footer has usually come along.
      OrcProto.StripeInformation stripe = footer.getStripes(footer.getStripesCount() - 1);
      long dataEnd = stripe.getOffset() + stripe.getIndexLength() + stripe.getDataLength();
      tail.cacheFrom(Math.min(dataEnd, metadataBytes.start()), file);
      tail.keepIfWhole(file, context);
    }
    long hash =
        31 * XxHash64.hash(described, 0, described.length)
            + XxHash64.hash(last, last.length - 1 - scriptLength, scriptLength);
    return new FileTail(
        file,
        compression,
        Writer.of(script, footer),
        footer,
        metadata,
        metadataBytes.start(),
        hash);
  }

  private static OrcProto.PostScript postScript(byte[] last, int length, RangeReader input) {
    String problem = "it does not end as an ORC file does, so it is cut short or of another format";
    Malformed.require(length > 0 && length < last.length, problem);
    OrcProto.PostScript script;
    try {
      script = OrcProto.PostScript.parser().parseFrom(last, last.length - 1 - length, length);
    } catch (IOException e) {
      throw new Malformed(problem, e);
    }
    // The first writers put the magic only at the start.
    Malformed.require(
        script.hasFooterLength()
            && MAGIC.equals(script.hasMagic() ? script.getMagic() : header(input)),
        problem);
    if (script.getVersionCount() > 0 && script.getVersion(0) != 0) {
      throw new InlayException(
          ErrorCode.UNSUPPORTED,
          "Inlay reads ORC's file versions 0.11 and 0.12, and not " + script.getVersionList());
    }
    return script;
  }

  private static String header(RangeReader input) {
    byte[] header = new byte[MAGIC.length()];
    input.read(0, header, 0, header.length);
    return new String(header, UTF_8);
  }

  private static ByteRange before(long end, long length) {
    Malformed.require(length >= 0 && length <= end, "its footer is longer than the file");
    return new ByteRange(end - length, end);
  }
}

package dev.inlay.storagetests.s3;

import static dev.inlay.lake.storage.StorageWriter.IfExists.KEEP;
import static dev.inlay.lake.storage.StorageWriter.IfExists.REPLACE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.engine.error.ErrorCode;
import dev.inlay.engine.error.InlayException;
import dev.inlay.engine.runtime.QueryContext;
import dev.inlay.lake.storage.RemotePaths;
import dev.inlay.lake.storage.StorageWriter.Move;
import dev.inlay.lake.storage.StoredFile;
import dev.inlay.storagetests.Recovery;
import dev.inlay.storagetests.s3.Relay.Exchange;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Writes that meet a fault, or an answer that only some servers give. */
@Tag("slow")
class WriteFaultTest extends Relayed {
  private static final byte[] SMALL = noise(5, 1);
  private static final byte[] LARGE = noise(9_000_000, 1);

  @Test
  void everyRequestMayLoseItsFirstAnswer() {
    Set<String> seen = ConcurrentHashMap.newKeySet();
    relay.behaviour =
        exchange -> {
          String answer = exchange.forward();
          return !exchange.is("GET") && seen.add(exchange.line()) ? "" : answer;
        };

    assertThat(write("small", SMALL)).isTrue();
    assertThat(write("large", LARGE)).isTrue();
    writer().move(List.of(new Move(file("small"), path("moved"))), execution());

    assertHolds("large", LARGE);
    assertHolds("moved", SMALL);
    assertThat(address("small").find(execution())).isNull();
  }

  @Test
  void aRivalThatWinsAConflictIsNotTakenForOurFirstTry() {
    once(
        "PUT",
        exchange -> {
          put("a", SMALL);
          return Relay.error(409, "ConditionalRequestConflict");
        });

    assertThat(write("a", SMALL)).isFalse();
  }

  @Test
  void aRepeatedDeleteSparesTheNextWritersFile() {
    put("lease", SMALL);
    once(
        "DELETE",
        exchange -> {
          exchange.forward();
          put("lease", noise(5, 2));
          return "";
        });

    writer().delete(List.of(file("lease")), execution());

    assertHolds("lease", noise(5, 2));
  }

  @Test
  void anErrorAfterTheStatus200IsAnError() {
    put("a", SMALL);
    List<Move> move = List.of(new Move(file("a"), path("b")));
    String late = "  \n<?xml version=\"1.0\"?><Error><Code>%s</Code></Error>";

    once("PUT", exchange -> Relay.reply(200, late.formatted("QuotaExceeded")));
    assertThatThrownBy(() -> writer().move(move, execution()))
        .hasMessageContainingAll("Cannot write", "QuotaExceeded");
    once("PUT", exchange -> Relay.reply(200, late.formatted("InternalError")));
    writer().move(move, execution());

    assertHolds("b", SMALL);
  }

  @Test
  void bytesThatAreDamagedOnTheWayAreSentAgain() {
    once(
        "PUT",
        exchange ->
            new Exchange(exchange.request(), "wrong", exchange.client(), exchange.server())
                .forward());

    assertThat(write("a", SMALL)).isTrue();

    assertHolds("a", SMALL);
  }

  @Test
  void aFileOfOver5GbIsCopiedByParts() {
    StoredFile huge = new StoredFile(address("a").storage(), path("a"), (5L << 30) + 1, "\"v1\"");
    List<String> completions = new CopyOnWriteArrayList<>();
    relay.behaviour =
        exchange -> {
          if (exchange.is("POST") && exchange.line().contains("uploadId=u")) {
            completions.add(exchange.body());
          }
          return Relay.reply(200, "<Result><UploadId>u</UploadId><ETag>e</ETag></Result>");
        };

    writer().move(List.of(new Move(huge, path("b"))), execution());

    assertThat(relay.requests)
        .filteredOn(request -> request.startsWith("PUT"))
        .allMatch(request -> request.contains("x-amz-copy-source-if-match: \"v1\""))
        .map(
            request ->
                request.replaceFirst("(?s).*partNumber=(\\d+).*range: bytes=(\\S+).*", "$1 $2"))
        .hasSize(6)
        .contains("1 0-1073741823", "2 1073741824-2147483647", "6 5368709120-5368709120");
    assertThat(completions).singleElement().asString().matches(".*?(<PartNumber>\\d<.*?){6}");
    assertThat(relay.requests).last().asString().startsWith("DELETE").contains("/a HTTP");
  }

  @Test
  void aCancelEndsAPartThatHangsAndAbortsTheUpload() {
    QueryContext context = execution();
    relay.behaviour =
        exchange -> {
          if (!exchange.is("PUT")) {
            return exchange.forward();
          }
          exchange.stall("", context.cancellation()::cancel);
          return "";
        };

    assertThatThrownBy(() -> writer().put(path("a"), LARGE, REPLACE, context))
        .hasFieldOrPropertyWithValue("code", ErrorCode.CANCELLED);

    assertThat(bucket.unfinished(RemotePaths.key(path("a")))).isZero();
  }

  @Test
  void aMissingPermissionIsNamedUnlessItIsOnlyForTidying() {
    put("a", SMALL);
    StoredFile file = file("a");
    relay.behaviour = exchange -> Relay.error(403, "AccessDenied");

    assertThatThrownBy(() -> write("b", SMALL))
        .hasMessageContainingAll("write " + path("b"), "s3:PutObject")
        .hasFieldOrPropertyWithValue("code", ErrorCode.ACCESS_DENIED);
    assertThatThrownBy(() -> writer().delete(List.of(file), execution()))
        .hasMessageContainingAll("delete " + path("a"), "s3:DeleteObject");
    writer().discardUploads(file.parent(), name -> true, execution());
  }

  @Test
  void aServerWithoutConditionsCanDeleteButNotKeep() {
    put("a", SMALL);
    StoredFile file = file("a");
    relay.behaviour =
        exchange ->
            exchange.request().contains("-Match: ")
                ? Relay.error(501, "NotImplemented")
                : exchange.forward();

    assertThatThrownBy(() -> write("b", SMALL)).hasMessageContaining("no conditional writes");
    writer().delete(List.of(file), execution());

    assertThat(address("a").find(execution())).isNull();
  }

  @Test
  @Timeout(1800)
  void optimizeMayFailAtAnyRequest() throws IOException, SQLException {
    Recovery.failAtEachCall(this, step -> relay.behaviour = exchange -> between(step, exchange));
  }

  /** A failing step becomes an error that is not worth another try. */
  private static String between(Runnable step, Exchange exchange) throws IOException {
    try {
      step.run();
      String answer = exchange.forward();
      step.run();
      return answer;
    } catch (InlayException injected) {
      return Relay.error(400, injected.getMessage());
    }
  }

  private boolean write(String name, byte[] bytes) {
    return writer().put(path(name), bytes, KEEP, execution());
  }

  private void once(String method, Relay.Behaviour fault) {
    AtomicBoolean due = new AtomicBoolean(true);
    relay.behaviour =
        exchange ->
            exchange.is(method) && due.getAndSet(false)
                ? fault.answer(exchange)
                : exchange.forward();
  }
}

package dev.inlay.console.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.Pipe;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class DeadlineTest {
  @Test
  void cutsOffAWriteThatNobodyReads() throws IOException {
    Pipe pipe = Pipe.open();
    try (Pipe.SourceChannel unread = pipe.source()) {
      Deadline.Write endless =
          () -> {
            while (unread.isOpen()) {
              pipe.sink().write(ByteBuffer.allocate(1 << 16));
            }
          };
      assertThatThrownBy(() -> Deadline.within(Duration.ofMillis(1), endless))
          .isInstanceOf(ClosedByInterruptException.class);
    }
    assertThat(pipe.sink().isOpen()).isFalse();
    assertThat(Thread.currentThread().isInterrupted()).isFalse();
  }
}

package dev.inlay.lake.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.engine.runtime.Workers;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BackgroundTest {
  @Test
  void workIsDoneWhileOtherStatementsHaveEveryThread() {
    Semaphore freed = new Semaphore(0);
    int others = Background.REQUESTS_AT_ONCE;
    for (int i = 0; i < others; i++) {
      Workers.io().execute(freed::acquireUninterruptibly);
      Workers.requests().execute(freed::acquireUninterruptibly);
    }
    try {
      assertThat(new Background<>(() -> "listed").await()).isEqualTo("listed");
      assertThat(Background.map(List.of(1, 2, 3), n -> -n)).containsExactly(-1, -2, -3);
    } finally {
      freed.release(2 * others);
    }
  }
}

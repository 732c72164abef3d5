package dev.inlay.lake.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.inlay.engine.runtime.Workers;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BackgroundTest {
  @Test
  void aFailureWaitsForTheRequestsUnderWay() {
    Thread caller = Thread.currentThread();
    Semaphore begun = new Semaphore(0);
    AtomicBoolean failing = new AtomicBoolean();
    AtomicBoolean ended = new AtomicBoolean();
    Consumer<Integer> request =
        item -> {
          if (item == 0) {
            begun.acquireUninterruptibly();
            failing.set(true);
            throw new IllegalStateException("refused");
          }
          begun.release();
          while (!failing.get() || caller.getState() == Thread.State.RUNNABLE) {
            Thread.onSpinWait();
          }
          ended.set(true);
        };
    Throwable failure = catchThrowable(() -> Background.forEach(List.of(0, 1), request));
    assertThat(ended.get()).isTrue();
    assertThat(failure).hasMessage("refused");
  }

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

package dev.inlay.engine.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DeepStackTest {
  @Test
  void nestedWorkStaysOnItsThread() {
    assertThat(
            DeepStack.call(() -> DeepStack.call(Thread::currentThread) == Thread.currentThread()))
        .isTrue();
  }

  @Test
  void anInterruptStopsItsOwnWorkAndNoOther() {
    Thread caller = Thread.currentThread();
    Cancellation cancellation = new Cancellation(Duration.ZERO);
    Supplier<Object> endless =
        () -> {
          caller.interrupt();
          while (true) {
            cancellation.check();
            LockSupport.park();
          }
        };
    assertThatThrownBy(() -> DeepStack.call(endless)).hasMessageContaining("interrupted");
    assertThat(Thread.interrupted()).isTrue();
    assertThat(DeepStack.call(Thread::interrupted)).isFalse();
  }
}

package dev.inlay.engine.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class SharedThreadTest {
  private static final ThreadLocal<String> REQUEST = new InheritableThreadLocal<>();

  @Test
  void takesNothingFromItsMaker() throws Exception {
    FutureTask<String> seen = new FutureTask<>(REQUEST::get);
    FutureTask<Thread> making =
        new FutureTask<>(
            () -> {
              REQUEST.set("a user's session");
              return new SharedThread(seen, "shared", 0);
            });
    Thread application = new Thread(making);
    application.setContextClassLoader(new ClassLoader() {});
    application.start();
    Thread shared = making.get();
    shared.start();
    assertThat(seen.get()).isNull();
    assertThat(shared.getContextClassLoader()).isSameAs(Workers.class.getClassLoader());
  }
}

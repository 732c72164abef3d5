package dev.inlay.engine.runtime;

/**
 * A daemon that serves every connection. It takes no context from the thread that happened to start
 * it, whose request or application it may long outlive.
 */
class SharedThread extends Thread {
  SharedThread(Runnable task, String name, long stackBytes) {
    super(null, task, name, stackBytes, false);
    setDaemon(true);
    setContextClassLoader(SharedThread.class.getClassLoader());
  }
}

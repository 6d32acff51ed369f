package dev.gyre.node.worker;

import dev.gyre.node.fs.Descriptor;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * What a program's main thread and its workers share, as the threads of a process would. Other
 * programs in the JVM have their own. Safe from any thread.
 */
public final class Family {
  private final Directory directory = new Directory();
  private final Map<Integer, Descriptor> descriptors = new ConcurrentHashMap<>();
  private final AtomicInteger lastThreadId = new AtomicInteger();
  private volatile String cwd;

  public Family(String cwd) {
    this.cwd = cwd;
  }

  /** The absolute working directory. The JVM's never changes. */
  public String cwd() {
    return cwd;
  }

  public void changeDirectory(String absolute) {
    cwd = absolute;
  }

  public Directory directory() {
    return directory;
  }

  /** The open files, by number. */
  public Map<Integer, Descriptor> descriptors() {
    return descriptors;
  }

  public int nextThreadId() {
    return lastThreadId.incrementAndGet();
  }
}

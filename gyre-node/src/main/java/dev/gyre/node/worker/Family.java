package dev.gyre.node.worker;

import dev.gyre.node.fs.Descriptor;
import dev.gyre.node.fs.Descriptors;
import dev.gyre.node.host.WorkingDirectory;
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
  private volatile WorkingDirectory cwd;

  public Family(WorkingDirectory cwd) {
    this.cwd = cwd;
  }

  public WorkingDirectory cwd() {
    return cwd;
  }

  public synchronized void changeDirectory(WorkingDirectory next) {
    WorkingDirectory former = cwd;
    cwd = next;
    former.leave();
  }

  /** For the end of the main thread. Files that were on their way between threads close too. */
  public void close() {
    cwd.leave();
    descriptors.values().forEach(Descriptors::discard);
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

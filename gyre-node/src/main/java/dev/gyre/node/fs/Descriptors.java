package dev.gyre.node.fs;

import dev.gyre.loop.SystemException;
import dev.gyre.loop.fs.open.OpenFile;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The descriptors that a program may name: the standard three and those it opened. The process's
 * others belong to the JVM, the loop or another program.
 *
 * <p>Look a number up when the program makes its call, so that the call cannot reach a file opened
 * while it waited for the pool. EBADF comes later, when the call runs.
 */
public final class Descriptors {
  private final Map<Integer, Descriptor> standard = new ConcurrentHashMap<>();
  private final Map<Integer, Descriptor> open;
  private final Storage storage;

  /** The files that other threads have transferred to this one. */
  private final Map<Integer, Descriptor> adopted = new HashMap<>();

  private volatile boolean outliveThread;

  private static final int FIRST_VIRTUAL = 1 << 30;

  /** For what the system has no number for, and above any that it gives. */
  private static final AtomicInteger NEXT_VIRTUAL = new AtomicInteger(FIRST_VIRTUAL);

  /**
   * {@code stdin} is null for the process's own. Writes to 1 and 2 do not come here. The program's
   * threads share {@code open}.
   */
  public Descriptors(
      Storage storage,
      @Nullable InputStream stdin,
      boolean ownsProcess,
      Map<Integer, Descriptor> open) {
    this.open = open;
    this.storage = storage;
    standard.put(0, stdin == null ? ofProcess(storage, 0) : new HostedStream(stdin));
    for (int fd = 1; fd <= 2; fd++) {
      standard.put(
          fd,
          ownsProcess ? ofProcess(storage, fd) : new HostedStream(InputStream.nullInputStream()));
    }
  }

  private static Descriptor ofProcess(Storage storage, int fd) {
    return new DiskDescriptor(storage, OpenFile.borrow(storage.calls, fd), "/dev/fd/" + fd);
  }

  public int add(Descriptor file) {
    int fd =
        file instanceof DiskDescriptor disk
            ? disk.number()
            : NEXT_VIRTUAL.getAndUpdate(n -> n == Integer.MAX_VALUE ? FIRST_VIRTUAL : n + 1);
    open.put(fd, file);
    if (outliveThread) {
      release(file);
    }
    return fd;
  }

  /** What this thread opens from now on stays open when it ends, unless it is adopted. */
  public void letOutliveThread() {
    outliveThread = true;
  }

  public Descriptor find(int fd) {
    return tableOf(fd).getOrDefault(fd, Descriptor.NONE);
  }

  /** For a file that is transferred, and so no longer closes with this thread. */
  public void disown(int fd) {
    adopted.remove(fd);
    release(find(fd));
  }

  private void release(Descriptor file) {
    if (file instanceof DiskDescriptor disk) {
      storage.open.disown(disk.file);
    }
  }

  /** For the receiver of such a file. */
  public void adopt(int fd) {
    adopted.put(fd, find(fd));
  }

  public void closeAdopted() {
    adopted.values().forEach(Descriptors::discard);
  }

  /** Closes a file that was left open. */
  public static void discard(Descriptor file) {
    try {
      file.close();
    } catch (SystemException _) {
      // Nobody is left to tell.
    }
  }

  public Descriptor remove(int fd) {
    adopted.remove(fd);
    Descriptor file = tableOf(fd).remove(fd);
    return file == null ? Descriptor.NONE : file;
  }

  private Map<Integer, Descriptor> tableOf(int fd) {
    return standard.containsKey(fd) ? standard : open;
  }
}

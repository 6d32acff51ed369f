package dev.gyre.node.jvm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.backend.Backend;
import dev.gyre.loop.door.LoopDoor;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;

/**
 * Keeps C2 from taking a core from the loop or from C1 only to find that it has no work.
 *
 * <p>HotSpot's compilers wait on one monitor, so each of the thousands of methods that a start-up
 * queues for C1 wakes C2 as well.
 */
public final class CompilerWakeUps {
  private static final File THREADS = new File("/proc/self/task");

  private CompilerWakeUps() {}

  /** For a JVM of Gyre's own. It does nothing if the loop's back end cannot reach the C library. */
  public static void quieten(EventLoop loop) {
    Backend backend = LoopDoor.forHandles(loop).backend();
    String[] ids = backend.reachesLibc() ? THREADS.list() : null;
    if (ids == null) {
      return;
    }
    for (String id : ids) {
      if (nameOf(id).startsWith("C2 Compiler")) {
        backend.system("sched_setscheduler").scheduleAsBatch(Integer.parseInt(id));
      }
    }
  }

  /** Empty for a thread that has ended. */
  private static String nameOf(String id) {
    try (InputStream name = new FileInputStream(new File(THREADS, id + "/comm"))) {
      return new String(name.readAllBytes(), ISO_8859_1);
    } catch (IOException _) {
      return "";
    }
  }
}

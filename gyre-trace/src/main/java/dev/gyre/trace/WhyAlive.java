package dev.gyre.trace;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.observe.Inspection;
import java.util.List;
import java.util.stream.Stream;

/**
 * Says why a loop does not end. For the loop's thread.
 *
 * {@snippet :
 * WhyAlive.of(loop).forEach(System.out::println); // TcpServer[127.0.0.1:8080]
 * }
 */
public final class WhyAlive {
  private WhyAlive() {}

  /**
   * What keeps the loop alive now: requests, handles, timeouts, then immediates. After those come
   * the async functions that are suspended, which keep nothing alive but have not ended.
   */
  public static List<ActiveResource> of(EventLoop loop) {
    Inspection inspection = LoopDoor.forObservers(loop);
    return Stream.concat(inspection.holds().stream(), inspection.suspended().stream())
        .map(hold -> new ActiveResource(hold, inspection.guest()))
        .toList();
  }

  /**
   * From now on, records the line that creates each handle, timeout, immediate and pool job. That
   * costs each some microseconds.
   */
  public static void recordSources(EventLoop loop) {
    Inspection inspection = LoopDoor.forObservers(loop);
    inspection.attach(new SourceRecorder(inspection));
  }
}

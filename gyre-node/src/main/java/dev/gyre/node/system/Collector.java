package dev.gyre.node.system;

import java.lang.management.ManagementFactory;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import javax.management.Notification;
import javax.management.NotificationEmitter;
import javax.management.openmbean.CompositeData;

/** Tells of each run of the JVM's garbage collector, on a thread of the JVM's. */
public final class Collector {
  /** One finished run. It is major if it went through the whole heap. */
  public record Run(boolean isMajor, long millis) {}

  private static final Set<Consumer<Run>> LISTENERS = ConcurrentHashMap.newKeySet();

  static {
    for (var collector : ManagementFactory.getGarbageCollectorMXBeans()) {
      if (collector instanceof NotificationEmitter emitter) {
        emitter.addNotificationListener((notice, _) -> announce(notice), null, null);
      }
    }
  }

  private Collector() {}

  /** Returns what stops the listening. */
  public static Runnable listen(Consumer<Run> listener) {
    LISTENERS.add(listener);
    return () -> LISTENERS.remove(listener);
  }

  private static void announce(Notification notice) {
    if (notice.getUserData() instanceof CompositeData facts
        && facts.get("gcInfo") instanceof CompositeData times) {
      Run run =
          new Run(!"end of minor GC".equals(facts.get("gcAction")), (Long) times.get("duration"));
      LISTENERS.forEach(listener -> listener.accept(run));
    }
  }
}

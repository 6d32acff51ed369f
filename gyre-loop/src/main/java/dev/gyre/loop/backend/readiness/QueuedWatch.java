package dev.gyre.loop.backend.readiness;

import dev.gyre.loop.backend.WatchCalls.Event;
import dev.gyre.loop.backend.WatchCalls.Kind;
import dev.gyre.loop.backend.WatchCalls.Watch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A watch whose events a thread collects as they come, however busy the loop is. */
public abstract class QueuedWatch implements Watch {
  /** The name in an event that concerns no one entry. */
  public static final Path NO_NAME = Path.of("");

  /** Four times what Linux keeps for a process by default. */
  private static final int MOST_EVENTS = 65_536;

  private static final Event OVERFLOW = new Event(Kind.OVERFLOW, NO_NAME);

  private final Consumer<Watch> announce;

  // Guarded by this.
  private List<Event> events = new ArrayList<>();

  protected QueuedWatch(Consumer<Watch> announce) {
    this.announce = announce;
  }

  /** As in the kernel, an event that repeats the last one that waits is dropped. */
  public final void offer(Kind kind, Path name) {
    boolean first;
    synchronized (this) {
      first = events.isEmpty();
      boolean fits = events.size() < MOST_EVENTS || kind == Kind.DIRECTORY_GONE;
      Event event = fits ? new Event(kind, name) : OVERFLOW;
      if (first || !events.getLast().equals(event)) {
        events.add(event);
      }
    }
    if (first) {
      announce.accept(this);
    }
  }

  @Override
  public final synchronized List<Event> take() {
    List<Event> taken = events;
    events = new ArrayList<>();
    return taken;
  }
}

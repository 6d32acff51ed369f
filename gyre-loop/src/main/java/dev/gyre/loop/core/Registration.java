package dev.gyre.loop.core;

import dev.gyre.loop.backend.Channel;
import dev.gyre.loop.observe.CallbackKind;
import dev.gyre.loop.observe.Cause;
import org.jspecify.annotations.Nullable;

/** What the loop knows of one handle: whether it keeps the loop alive, and whose I/O is its. */
public final class Registration {
  @Nullable Registration older;
  @Nullable Registration newer;

  /** Observers are shown it, and closing the loop closes it. */
  final AutoCloseable handle;

  /** Its creation, if an observer was interested. */
  final @Nullable Cause cause;

  private final Core core;
  private @Nullable Channel channel;
  private boolean active;
  private boolean referenced = true;

  /** Whether the handle is a timer that starts itself again. */
  public boolean repeats;

  public Registration(Core core, AutoCloseable handle) {
    core.turn.checkAccepting();
    this.core = core;
    this.handle = handle;
    cause = core.observation.cause(CallbackKind.IO);
    core.liveness.opened(this);
  }

  public boolean isActive() {
    return active;
  }

  public boolean hasRef() {
    return referenced;
  }

  public void update(boolean active, boolean referenced) {
    boolean held = this.active && this.referenced;
    this.active = active;
    this.referenced = referenced;
    if (held != (active && referenced)) {
      core.liveness.adjust(held ? -1 : 1);
    }
  }

  public @Nullable Channel channel() {
    return channel;
  }

  public void attach(Channel next) {
    core.observation.forgetOwner(this);
    channel = next;
    core.observation.noteOwner(this);
  }

  public void withdraw() {
    core.liveness.closed(this);
    core.observation.forgetOwner(this);
  }
}

package dev.gyre.node.worker;

import dev.gyre.loop.Handle;
import dev.gyre.loop.door.KeepAlive;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.spi.HandleHost;
import dev.gyre.node.engine.JsValue;
import dev.gyre.node.engine.Opaque;
import dev.gyre.node.engine.Parcel;
import dev.gyre.node.host.Host;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Hands the messages of one thread's ports to its JavaScript, in the poll phase. */
final class Ports {
  /** A turn is this long even if the messages arrive during it, as in Node. */
  private static final int MIN_TURN = 1000;

  private final Host host;
  private final HandleHost services;

  /** Oldest first, which is Node's order among ports. */
  private final NavigableSet<Port> ready =
      new ConcurrentSkipListSet<>(Comparator.comparingLong(port -> port.serial));

  private final AtomicBoolean posted = new AtomicBoolean();
  private long opened;

  Ports(Host host) {
    this.host = host;
    services = LoopDoor.forHandles(host.loop);
  }

  /** The port starts stopped and unreferenced. */
  Port open(Mailbox mailbox, JsValue onMessage, JsValue onClose) {
    return new Port(mailbox, onMessage, onClose);
  }

  /** From any thread. */
  private void schedule(Port port) {
    ready.add(port);
    if (!posted.getAndSet(true)) {
      services.post(this::takeTurns);
    }
  }

  private void takeTurns() {
    posted.set(false);
    for (Port port : List.copyOf(ready)) {
      ready.remove(port);
      port.takeTurn();
    }
  }

  /** A mailbox, for as long as this thread has it. */
  final class Port {
    final Handle handle = new KeepAlive(host.loop, "MessagePort");
    private final long serial = opened++;
    private final Runnable release = this::release;
    private final JsValue onMessage;
    private Mailbox mailbox;
    private boolean started;

    private Port(Mailbox mailbox, JsValue onMessage, JsValue onClose) {
      this.mailbox = mailbox;
      this.onMessage = onMessage;
      handle.unref();
      handle.onClose(
          () -> {
            release();
            host.call(onClose);
          });
      host.atClose(release);
      mailbox.onChange(() -> schedule(this));
      if (mailbox.isFinished()) {
        schedule(this);
      }
    }

    Mailbox mailbox() {
      return mailbox;
    }

    void setStarted(boolean wantsMessages) {
      started = wantsMessages;
      if (started && mailbox.size() > 0) {
        schedule(this);
      }
    }

    @Nullable Parcel take() {
      Parcel parcel = mailbox.take();
      if (mailbox.isFinished()) {
        schedule(this);
      }
      return parcel;
    }

    /** A turn that is under way still delivers what had arrived. */
    void close() {
      mailbox.hangUp();
      handle.close();
    }

    /** Closes the port, and leaves its mailbox open for another. */
    Mailbox detach() {
      Mailbox leaving = mailbox;
      leaving.onChange(() -> {});
      mailbox = new Mailbox();
      close();
      return leaving;
    }

    private void release() {
      host.notAtClose(release);
      mailbox.close();
      handle.close();
    }

    private void takeTurn() {
      if (handle.isClosed()) {
        return;
      }
      for (int left = Math.max(MIN_TURN, mailbox.size()); left > 0 && wantsMessages(); left--) {
        Parcel parcel = mailbox.take();
        if (parcel == null) {
          break;
        }
        services.invoke(() -> host.call(onMessage, new Opaque(parcel)));
      }
      if (mailbox.isFinished()) {
        close();
      } else if (wantsMessages() && mailbox.size() > 0) {
        schedule(this);
      }
    }

    private boolean wantsMessages() {
      return started && !host.hasExited();
    }
  }
}

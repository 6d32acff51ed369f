package dev.gyre.loop.core;

import dev.gyre.loop.core.Coroutine.State;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Mounts async functions on the loop's thread, one at a time, and lends each the loop's turn. */
final class Driver {
  /** As many as HotSpot keeps on a thread's stack of lightly held monitors. */
  private final Object[] fillers = Stream.generate(Object::new).limit(8).toArray();

  private final Core core;

  /** The loop's thread, as of the last function that it carried. */
  private @Nullable Thread carrier;

  private boolean carrierWasInterrupted;
  private @Nullable ExecutorService helpers;

  Driver(Core core) {
    this.core = core;
  }

  /** Returns when {@code function} has awaited, ended or been set aside. */
  void run(Coroutine function) {
    Coroutine caller = core.coroutines.current;
    if (caller != null) {
      // One virtual thread cannot mount another, so the caller asks the driver that mounted it.
      caller.callee = function;
      if (caller.leave(State.CALLING)) {
        return;
      }
      caller.callee = null;
    }
    Locals.Values outerLocals = core.locals.current();
    core.turn.beginLending();
    try {
      drive(function);
    } finally {
      core.coroutines.current = caller;
      if (caller != null) {
        caller.monitors = null;
      }
      core.locals.swap(outerLocals);
      core.turn.endLending();
    }
    core.lockWaits.functionsRan();
  }

  /**
   * A virtual thread takes over the monitors that its carrier holds lightly, so it would walk into
   * its caller's synchronized blocks. Entering these makes HotSpot inflate those, with their owner.
   */
  void disownMonitors() {
    if (!Thread.currentThread().isVirtual()) {
      fill(0);
    }
  }

  /** Unmounting clears the carrier's interrupt, which may have been meant for the loop's thread. */
  void noteInterrupt(Thread function) {
    carrierWasInterrupted |=
        carrier != null && carrier.isInterrupted() && !function.isInterrupted();
  }

  void close() {
    if (helpers != null) {
      helpers.close();
    }
  }

  private void fill(int depth) {
    synchronized (fillers[depth]) {
      if (depth + 1 < fillers.length) {
        fill(depth + 1);
      }
    }
  }

  /** No recursion, since functions may start one another to any depth. */
  private void drive(Coroutine first) {
    for (Coroutine function = first; function != null; ) {
      mount(function);
      Coroutine callee = function.callee;
      if (callee != null) {
        function.callee = null;
        callee.caller = function;
        function = callee;
      } else if (hasLeft(function)) {
        Coroutine caller = function.caller;
        function.caller = null;
        function = caller;
      }
    }
  }

  /** False if it has only yielded or blocked, and can go on now. */
  private boolean hasLeft(Coroutine function) {
    if (function.state == State.AWAITING) {
      return true;
    }
    if (!function.thread.isAlive()) {
      core.coroutines.ended(function);
      return true;
    }
    return !core.lockWaits.outwait(function);
  }

  private void mount(Coroutine function) {
    core.coroutines.current = function;
    core.locals.swap(function.locals);
    core.turn.pass(function.thread);
    function.state = State.RUNNING;
    function.monitors = null;
    Thread self = Thread.currentThread();
    if (self.isVirtual()) {
      CompletableFuture.runAsync(function.mount(), helpers()).join();
    } else {
      carry(function, self);
    }
    function.locals = core.locals.current();
  }

  private void carry(Coroutine function, Thread self) {
    // Storing a reference costs the collector a fence, and this one hardly ever changes.
    if (carrier != self) {
      carrier = self;
    }
    carrierWasInterrupted = self.isInterrupted();
    function.mount().run();
    if (carrierWasInterrupted) {
      self.interrupt();
    }
  }

  /** They carry functions for a loop that is itself on a virtual thread, or for a pinned caller. */
  private ExecutorService helpers() {
    if (helpers == null) {
      helpers =
          Executors.newCachedThreadPool(
              Thread.ofPlatform().daemon().name("gyre-carrier").factory());
    }
    return helpers;
  }
}

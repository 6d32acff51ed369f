package dev.gyre.node.worker;

import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.spi.HandleHost;
import dev.gyre.node.engine.Arguments;
import dev.gyre.node.engine.Exports;
import dev.gyre.node.engine.JsValue;
import dev.gyre.node.engine.Opaque;
import dev.gyre.node.engine.SharedMemory;
import dev.gyre.node.engine.Waiters;
import dev.gyre.node.host.Host;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Waiting on shared memory. JavaScript enlists first and compares after, so no wake is missed. */
public final class AtomicsBinding {
  /** One wait. */
  private record Waiter(Waiters list, int offset, Runnable wake, CountDownLatch woken) {}

  private AtomicsBinding() {}

  public static void install(Exports exports, Host host) {
    // The waits of a program that has ended must not use up the notifications of the living.
    Set<Waiter> waiting = ConcurrentHashMap.newKeySet();
    host.atClose(() -> waiting.forEach(AtomicsBinding::remove));
    exports.function("notify", a -> waiters(a).wake(a.int32(1), a.int64(2)));
    exports.function(
        "enlist",
        a -> {
          Waiter waiter = enlist(host, a);
          waiting.add(waiter);
          return new Opaque(waiter);
        });
    exports.procedure("block", a -> block(host, a.opaque(0, Waiter.class), a.number(1)));
    exports.function(
        "wasWoken",
        a -> {
          Waiter waiter = a.opaque(0, Waiter.class);
          waiting.remove(waiter);
          return !remove(waiter);
        });
  }

  /** (memory, offset, callback). */
  private static Waiter enlist(Host host, Arguments a) {
    CountDownLatch woken = new CountDownLatch(1);
    Runnable wake = a.isAbsent(2) ? woken::countDown : onLoop(host, a.value(2));
    Waiter waiter = new Waiter(waiters(a), a.int32(1), wake, woken);
    waiter.list.add(waiter.offset, wake);
    return waiter;
  }

  private static Runnable onLoop(Host host, JsValue callback) {
    HandleHost services = LoopDoor.forHandles(host.loop);
    return () -> {
      services.post(() -> host.call(callback));
    };
  }

  private static void block(Host host, Waiter waiter, double millis) {
    try {
      long nanos = (long) (millis * 1e6);
      if (host.hosting.simulated() != null) {
        host.awaitSimulated(() -> waiter.woken.getCount() == 0, nanos);
        return;
      }
      long began = System.nanoTime();
      host.await(
          "Atomics.wait on",
          "shared memory",
          () -> {
            var _ = waiter.woken.await(nanos - (System.nanoTime() - began), TimeUnit.NANOSECONDS);
          });
    } catch (RuntimeException | Error stopped) {
      remove(waiter);
      throw stopped;
    }
  }

  private static boolean remove(Waiter waiter) {
    return waiter.list.remove(waiter.offset, waiter.wake);
  }

  private static Waiters waiters(Arguments a) {
    return SharedMemory.of(a.value(0)).waiters();
  }
}

package dev.gyre.node;

import static java.util.Objects.requireNonNull;

import dev.gyre.node.link.Guest;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Runtimes with the same settings, for concurrent callers. Calls wait in one queue, and the first
 * runtime that is free takes the next, so it suits packages that keep no state between calls. A
 * runtime that ends is replaced. It is safe from any thread.
 */
public final class NodePool implements AutoCloseable {
  /** Between attempts, so that a runtime which cannot last does not take a whole core. */
  private static final Duration PAUSE = Duration.ofSeconds(1);

  /** How much longer {@link #load} waits for the other runtimes than for the first. */
  private static final Duration STRAGGLERS = Duration.ofSeconds(5);

  private record Module(String specifier, Class<?> api) {}

  private final Settings settings;
  private final Consumer<NodeRuntime> warmUp;
  private final PoolQueue queue = new PoolQueue();
  private final Set<Module> modules = new CopyOnWriteArraySet<>();
  private final Set<Guest> serving = ConcurrentHashMap.newKeySet();
  private final CountDownLatch closed = new CountDownLatch(1);

  /** Also those that are warming up. Guarded by this. */
  private final Set<Guest> guests = new HashSet<>();

  NodePool(Settings settings, int size, Consumer<NodeRuntime> warmUp) {
    this.settings = settings;
    this.warmUp = warmUp;
    List<CompletableFuture<Void>> starting =
        Stream.generate(() -> CompletableFuture.runAsync(this::addRuntime, NodePool::inBackground))
            .limit(size)
            .toList();
    try {
      starting.forEach(Caller::outcome);
    } catch (RuntimeException failure) {
      close();
      throw failure;
    }
  }

  /** As {@link NodeRuntime#load}, in every runtime. */
  public <T> T load(String specifier, Class<T> api) {
    Shape shape = Facade.checked(api);
    Request first =
        new Request(
            settings.caller(), specifier, shape, _ -> Request.Invocation.of("load", specifier));
    // The others load it meanwhile. One that is stuck holds up nobody, and loads it on first use.
    List<CompletableFuture<T>> others =
        serving.stream().map(guest -> untimed(guest).loadAsync(specifier, api)).toList();
    Object exports;
    try {
      exports =
          requireNonNull(settings.caller().await(queue, first), specifier + " exports nothing");
    } catch (RuntimeException failure) {
      others.forEach(loading -> loading.cancel(false));
      throw failure;
    }
    modules.add(new Module(specifier, api));
    Caller.outcome(
        CompletableFuture.allOf(others.toArray(CompletableFuture<?>[]::new))
            .handle((_, _) -> true)
            .completeOnTimeout(false, STRAGGLERS.toMillis(), TimeUnit.MILLISECONDS));
    return api.cast(Binding.ofModule(exports, specifier, () -> queue));
  }

  /** As {@link NodeRuntime#close}, for every runtime. */
  @Override
  public void close() {
    List<Guest> all;
    synchronized (this) {
      closed.countDown();
      all = List.copyOf(guests);
    }
    queue.close();
    all.forEach(guest -> guest.end("The pool was closed"));
    all.forEach(guest -> untimed(guest).close());
  }

  private void addRuntime() {
    Guest guest;
    synchronized (this) {
      if (closed.getCount() == 0) {
        return;
      }
      guest = settings.startGuest();
      guests.add(guest);
    }
    var _ = guest.exit().thenRun(() -> forget(guest));
    try {
      settings.caller().awaitStart(guest);
      NodeRuntime runtime = untimed(guest);
      modules.forEach(module -> runtime.load(module.specifier, module.api));
      warmUp.accept(runtime);
    } catch (RuntimeException | Error failure) {
      guest.end("The runtime's warm-up failed");
      throw failure;
    }
    serving.add(guest);
    queue.add(guest);
    long began = System.nanoTime();
    var _ = guest.ending().thenRun(() -> inBackground(() -> replace(guest, began)));
  }

  private void replace(Guest ended, long began) {
    serving.remove(ended);
    try {
      long pause = PAUSE.toNanos() - (System.nanoTime() - began);
      while (!closed.await(pause, TimeUnit.NANOSECONDS)) {
        try {
          addRuntime();
          return;
        } catch (RuntimeException | Error failure) {
          String message = "A runtime of the pool could not be replaced";
          if (closed.getCount() > 0) {
            System.getLogger(NodePool.class.getName())
                .log(System.Logger.Level.WARNING, message, failure);
          }
          queue.failIfUnserved(new RuntimeEndedException(message, failure));
          pause = PAUSE.toNanos();
        }
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  /** Loading and warming up are slow, and a timeout that suits a warm call would never let them. */
  private NodeRuntime untimed(Guest guest) {
    return new NodeRuntime(
        settings.caller(),
        new Tenant(guest, null),
        _ -> new Route.Direct(guest, new CompletableFuture<>()));
  }

  private synchronized void forget(Guest guest) {
    guests.remove(guest);
  }

  private static void inBackground(Runnable task) {
    Thread.ofVirtual().name("gyre-node-pool").start(task);
  }
}

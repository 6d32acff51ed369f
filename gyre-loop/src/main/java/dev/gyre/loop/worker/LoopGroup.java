package dev.gyre.loop.worker;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Handle;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.net.TcpServer;
import dev.gyre.loop.net.TcpSocket;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Loops on threads of their own that serve the same ports. An uncaught exception on one stops all.
 * Its methods are safe from any thread, but those that wait refuse the group's own.
 *
 * {@snippet :
 * try (var group = LoopGroup.start(Runtime.getRuntime().availableProcessors())) {
 *   group.listen(new InetSocketAddress(7000), socket -> socket.pipe(socket));
 *   group.join();
 * }
 * }
 */
public final class LoopGroup implements AutoCloseable {
  private final List<LoopThread> threads = new ArrayList<>();

  /** What keeps the loops alive besides their connections: the servers, and a handle each. */
  private final Queue<Handle> holds = new ConcurrentLinkedQueue<>();

  private final Queue<Consumer<? super EventLoop>> drainListeners = new ConcurrentLinkedQueue<>();
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

  private LoopGroup() {}

  public static LoopGroup start(int loops) {
    return start(loops, EventLoop.builder());
  }

  public static LoopGroup start(int loops, EventLoop.Builder settings) {
    if (loops < 1) {
      throw new IllegalArgumentException("A group needs at least one loop, not " + loops);
    }
    LoopGroup group = new LoopGroup();
    List<EventLoop> built = new ArrayList<>();
    try {
      for (int i = 0; i < loops; i++) {
        EventLoop loop = settings.build();
        built.add(loop);
        group.holds.add(loop.keepAlive());
        group.threads.add(new LoopThread(loop, "gyre-loop-" + i, group::ended));
      }
    } catch (RuntimeException noMoreLoops) {
      built.forEach(EventLoop::close);
      throw noMoreLoops;
    }
    group.threads.forEach(LoopThread::start);
    return group;
  }

  /** The loops, for {@link EventLoop#execute}. */
  public List<EventLoop> loops() {
    return threads.stream().map(thread -> thread.loop).toList();
  }

  /** Runs {@code setUp} on each loop in turn, waits for it, and throws what it throws. */
  public void onEachLoop(Consumer<? super EventLoop> setUp) {
    checkOutside();
    try {
      for (EventLoop loop : loops()) {
        CompletableFuture.runAsync(() -> setUp.accept(loop), loop).join();
      }
    } catch (CompletionException failed) {
      throw unwrapped(failed);
    }
  }

  /** Adds a listener that {@link #drain} runs on each loop: for ending idle connections. */
  public void onDrain(Consumer<? super EventLoop> listener) {
    drainListeners.add(Objects.requireNonNull(listener));
  }

  /**
   * Listens on every loop, sharing the port by {@link TcpServer#setReusePort}, and waits until all
   * do. {@code onConnection} runs on the loop that accepted, so on several threads at once.
   *
   * @return the address, with the port that the system chose
   * @throws SystemException if a loop cannot listen; then none does
   */
  public InetSocketAddress listen(
      InetSocketAddress address, Consumer<? super TcpSocket> onConnection) {
    checkOutside();
    List<TcpServer> servers = new ArrayList<>();
    InetSocketAddress bound = address;
    try {
      for (EventLoop loop : loops()) {
        bound = listenOn(loop, bound, onConnection, servers).join();
      }
    } catch (CompletionException failed) {
      servers.forEach(LoopGroup::closeOnItsLoop);
      throw unwrapped(failed);
    }
    holds.addAll(servers);
    return bound;
  }

  /** Stops accepting, and lets each loop end when its connections have. It does not wait. */
  public void drain() {
    // Posted first: a loop that has lost its holds may end.
    for (var next = drainListeners.poll(); next != null; next = drainListeners.poll()) {
      Consumer<? super EventLoop> listener = next;
      loops().forEach(loop -> LoopDoor.forHandles(loop).post(() -> listener.accept(loop)));
    }
    for (Handle hold = holds.poll(); hold != null; hold = holds.poll()) {
      closeOnItsLoop(hold);
    }
  }

  /**
   * Waits until every loop has ended.
   *
   * @throws CompletionException with the uncaught exception that stopped the group
   */
  public void join() throws InterruptedException {
    checkOutside();
    for (LoopThread thread : threads) {
      thread.join();
    }
    reportFailure();
  }

  /** Stops and closes the loops, and waits for that. It throws what {@link #join} has not. */
  @Override
  public void close() {
    checkOutside();
    threads.forEach(LoopThread::stop);
    threads.forEach(LoopThread::joinBriefly);
    reportFailure();
  }

  private CompletableFuture<InetSocketAddress> listenOn(
      EventLoop loop,
      InetSocketAddress address,
      Consumer<? super TcpSocket> onConnection,
      List<TcpServer> servers) {
    CompletableFuture<InetSocketAddress> bound = new CompletableFuture<>();
    loop.execute(
        () -> {
          try {
            TcpServer server =
                TcpServer.create(loop, onConnection).setReusePort(threads.size() > 1);
            servers.add(server);
            server.onError(
                error -> {
                  if (!bound.completeExceptionally(error)) {
                    throw error;
                  }
                });
            if (server.listen(address).isActive()) {
              bound.complete(server.address());
            }
          } catch (RuntimeException refused) {
            bound.completeExceptionally(refused);
          }
        });
    return bound;
  }

  private void ended(@Nullable Throwable uncaught) {
    if (uncaught != null) {
      failure.compareAndSet(null, uncaught);
      threads.forEach(LoopThread::stop);
    }
  }

  private void reportFailure() {
    Throwable uncaught = failure.getAndSet(null);
    if (uncaught != null) {
      throw new CompletionException(uncaught);
    }
  }

  private void checkOutside() {
    if (threads.stream().anyMatch(LoopThread::isCurrent)) {
      throw new IllegalStateException("A loop of the group cannot wait for the group");
    }
  }

  private static RuntimeException unwrapped(CompletionException failed) {
    return failed.getCause() instanceof RuntimeException cause ? cause : failed;
  }

  private static void closeOnItsLoop(Handle handle) {
    LoopDoor.forHandles(handle.loop()).post(handle::close);
  }
}

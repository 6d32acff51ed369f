package dev.gyre.sim;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.gyre.loop.BackendKind;
import dev.gyre.loop.backend.Backend;
import dev.gyre.loop.backend.ChannelOperation;
import dev.gyre.loop.backend.FileCalls;
import dev.gyre.loop.backend.Network;
import dev.gyre.loop.backend.Operation;
import dev.gyre.loop.backend.Pipes;
import dev.gyre.loop.backend.Processes;
import dev.gyre.loop.backend.StreamChannel;
import dev.gyre.loop.backend.TerminalDevice;
import dev.gyre.loop.backend.Work;
import dev.gyre.sim.kernel.PipeEndpoint;
import dev.gyre.sim.kernel.Poller;
import dev.gyre.sim.kernel.Pools;
import dev.gyre.sim.kernel.Sockets;
import dev.gyre.sim.kernel.StandardEndpoint;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The back end of one simulated loop. */
final class SimBackend implements Backend, Pipes {
  static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

  private final Host host;
  private final Scheduler scheduler;
  private final Poller poller;
  private final Pools pools;
  private final Network network;
  private final Supplier<FileCalls> realFiles;
  private final Queue<Operation> finished = new ArrayDeque<>();
  private @Nullable SimLoop loop;
  private @Nullable FileCalls files;
  private volatile boolean woken;

  SimBackend(Host host, Scheduler scheduler, int poolSize, Supplier<FileCalls> realFiles) {
    this.host = host;
    this.scheduler = scheduler;
    this.realFiles = realFiles;
    poller = new Poller(scheduler.chance);
    pools = new Pools(scheduler.world, () -> host.workTime, poolSize);
    network = new Sockets(host.fabric, host.machine, poller);
  }

  void serve(SimLoop loop) {
    this.loop = loop;
    scheduler.add(loop);
  }

  /** Whether a poll would return at once. */
  boolean hasEvents() {
    return woken || poller.anyReady() || pools.anyFinished() || !finished.isEmpty();
  }

  @Override
  public BackendKind kind() {
    return BackendKind.SIM;
  }

  @Override
  public long nanoTime() {
    return scheduler.timeline.read();
  }

  @Override
  public long peekNanoTime() {
    return scheduler.timeline.now();
  }

  @Override
  public long epochMillis() {
    return START.toEpochMilli() + NANOSECONDS.toMillis(nanoTime());
  }

  @Override
  public void submit(Operation operation) {
    operation.error = null;
    switch (operation) {
      case ChannelOperation io -> poller.submit(io);
      case Work work -> pools.submit(work);
    }
  }

  @Override
  public boolean cancel(Operation operation) {
    return switch (operation) {
      case ChannelOperation io -> poller.cancel(io);
      case Work work -> pools.cancel(work);
    };
  }

  @Override
  public void poll(long timeoutNanos) {
    requireNonNull(loop).await(timeoutNanos);
    woken = false;
    poller.poll();
    pools.collectFinished(finished);
  }

  /** Sockets before the pool, as on the real back ends. */
  @Override
  public @Nullable Operation nextCompleted() {
    Operation io = poller.nextCompleted();
    return io != null ? io : finished.poll();
  }

  @Override
  public void wakeUp() {
    requireNonNull(loop).noticeStop();
    woken = true;
  }

  @Override
  public void checkPoster() {
    scheduler.checkThread();
  }

  @Override
  public <T extends @Nullable Object> void follow(
      CompletionStage<T> stage,
      Consumer<Runnable> post,
      BiConsumer<@Nullable T, @Nullable Throwable> onLoop) {
    scheduler.stages.follow(stage, post, onLoop);
  }

  @Override
  public void ranOut() {
    requireNonNull(loop).ranOut();
  }

  @Override
  public void requireReal(String what) {
    throw new NotSimulatedException(what);
  }

  @Override
  public Network network() {
    return network;
  }

  @Override
  public FileCalls files() {
    if (files == null) {
      files = FaultyFiles.before(host.files.watch(realFiles.get()), host.disk(), host.openFiles);
    }
    return files;
  }

  @Override
  public Processes processes() {
    throw new NotSimulatedException("child processes");
  }

  @Override
  public Pipes pipes() {
    return this;
  }

  @Override
  public Ends pair() {
    return PipeEndpoint.pair(poller);
  }

  @Override
  public StreamChannel openFifo(String path, boolean writes) {
    throw new NotSimulatedException("named pipes");
  }

  @Override
  public StreamChannel standardStream(int fd) {
    return new StandardEndpoint(poller, fd);
  }

  /** Never one, so that a run does not depend on where its output goes. */
  @Override
  public @Nullable TerminalDevice terminal(int fd) {
    return null;
  }

  @Override
  public void finishWork() {
    pools.finish();
  }

  @Override
  public void close() {
    scheduler.remove(requireNonNull(loop));
  }
}

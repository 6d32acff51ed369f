package dev.gyre.node;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.spi.HandleHost;
import dev.gyre.node.engine.AsyncFrames;
import dev.gyre.node.engine.Interrupter;
import dev.gyre.node.engine.JsValue;
import dev.gyre.node.engine.Readings;
import dev.gyre.node.engine.Unwind;
import dev.gyre.node.host.Host;
import dev.gyre.node.runtime.HeapLimit;
import dev.gyre.node.runtime.NodeProcess;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One realm on a loop, and the calls that are in flight to it. */
final class Session {

  /** What exists once the realm does. */
  private record Started(
      NodeProcess process,
      Bridge bridge,
      AsyncFrames frames,
      Interrupter interrupter,
      HeapLimit heap) {}

  private record Ending(String why, @Nullable Throwable cause) {}

  /** As the command's, and as Node's when it aborts. */
  private static final int OUT_OF_MEMORY = 134;

  /** How long work that belongs to no call may hold the loop, once a call has given up on it. */
  private static final Duration BACKGROUND_ALLOWANCE = Duration.ofSeconds(5);

  final EventLoop loop;

  /** How many calls from JavaScript into the host's code are on the loop's stack. */
  int callbacksRunning;

  /** Completed with the exit code, when all is freed. */
  final CompletableFuture<Integer> exit = new CompletableFuture<>();

  private final HandleHost services;
  private final Settings settings;
  private final Set<Call> inFlight = ConcurrentHashMap.newKeySet();
  private final AtomicReference<@Nullable Ending> ending = new AtomicReference<>();
  private final CountDownLatch freed = new CountDownLatch(1);
  private final Runnable release = this::release;
  private volatile @Nullable Started started;
  private volatile CountDownLatch responsive = new CountDownLatch(0);

  Session(EventLoop loop, Settings settings) {
    this.loop = loop;
    this.services = LoopDoor.forHandles(loop);
    this.settings = settings;
  }

  /** From any thread. Calls that follow wait their turn behind it. */
  void start() {
    if (canEnter()) {
      boot();
    } else {
      services.post(this::boot);
    }
  }

  Bridge bridge() {
    return requireNonNull(started).bridge;
  }

  int callsInFlight() {
    return inFlight.size();
  }

  boolean hasEnded() {
    return ending.get() != null;
  }

  /** From any thread. */
  CompletableFuture<@Nullable Object> submit(String what, Shape shape, Call.Start start) {
    Call call = admit(new Call(this, what, shape, false));
    try {
      loop.execute(() -> begin(call, start));
    } catch (RejectedExecutionException refused) {
      call.fail(hasEnded() ? ended() : refused);
    }
    return call.result;
  }

  /** From any thread. On the loop's own it cannot wait, unless it is in an async function. */
  @Nullable Object await(String what, Shape shape, Call.Start start) {
    CompletableFuture<@Nullable Object> result;
    if (LoopDoor.forGuests(loop).isInAsyncFunction()) {
      return Promise.<@Nullable Object>from(loop, submit(what, shape, start)).await();
    } else if (canEnter()) {
      Call call = admit(new Call(this, what, shape, true));
      begin(call, start);
      call.fail(
          new IllegalStateException(
              what
                  + " is not there yet, and the loop's thread cannot wait: ask for a CompletableFuture"));
      result = call.result;
    } else {
      result = submit(what, shape, start);
    }
    try {
      return result.get();
    } catch (ExecutionException failed) {
      throw failed.getCause() instanceof RuntimeException reason
          ? reason
          : new CompletionException(failed.getCause());
    } catch (InterruptedException interrupted) {
      result.cancel(false);
      Thread.currentThread().interrupt();
      throw new CompletionException(interrupted);
    }
  }

  /** A future for a JavaScript promise. On the loop's thread. */
  CompletableFuture<@Nullable Object> follow(JsValue promise, Shape shape) {
    Call call = admit(new Call(this, "The promise's value", shape, false));
    call.started = true;
    call.run("follow", promise);
    return call.result;
  }

  /** A JavaScript promise for a future. On the loop's thread. */
  JsValue promise(CompletionStage<?> stage, Shape shape) {
    JsValue deferred = bridge().call("deferred");
    NodeProcess process = requireNonNull(started).process;
    // A copy, so that the end of the runtime cancels nothing of the host's.
    CompletableFuture<@Nullable Object> copy = new CompletableFuture<>();
    var _ =
        stage.handle(
            (value, thrown) ->
                thrown == null ? copy.complete(value) : copy.completeExceptionally(thrown));
    Runnable abandon = () -> copy.cancel(false);
    process.host().atClose(abandon);
    Promise.<@Nullable Object>from(loop, copy)
        .then(
            value ->
                hasEnded() || settle(deferred, "resolve", ToJavaScript.convert(this, value, shape)))
        .recover(thrown -> hasEnded() || settle(deferred, "reject", bridge().toError(thrown)))
        .thenAccept(_ -> process.host().notAtClose(abandon));
    return deferred.get("promise");
  }

  /**
   * From any thread. What the runtime holds is freed on its loop, which completes {@link #exit}.
   */
  void end(String why) {
    end(new Ending(why, null));
  }

  private void end(Ending how) {
    if (!ending.compareAndSet(null, how)) {
      return;
    }
    inFlight.forEach(call -> call.fail(ended()));
    Started running = started;
    if (running != null) {
      Rescue.free(running.interrupter, freed, () -> true);
    }
    services.post(release);
  }

  private boolean settle(JsValue deferred, String how, @Nullable Object outcome) {
    requireNonNull(started).process.host().call(deferred.get(how), outcome);
    return true;
  }

  private void boot() {
    if (hasEnded()) {
      return;
    }
    services.atClose(release);
    try {
      NodeProcess process = new NodeProcess(loop, settings.launch());
      process.host().onExit(() -> exited(process.host()));
      process.host().onJobsLost(this::failStartedCalls);
      Bridge bridge = new Bridge(process.startForHost());
      started =
          new Started(
              process,
              bridge,
              new AsyncFrames(process.realm()),
              new Interrupter(process.realm()),
              new HeapLimit(process.realm(), Long.MAX_VALUE, () -> outOfMemory(process.host())));
      settings
          .modules()
          .forEach(
              (name, offer) ->
                  bridge.call(
                      "define",
                      name,
                      ToJavaScript.module(this, offer.implementation(), offer.api())));
    } catch (RuntimeException failure) {
      end(new Ending("The runtime could not start: " + failure, failure));
    }
  }

  private void exited(Host host) {
    if (hasEnded()) {
      return;
    }
    JsValue fatal = host.lifecycle("fatal");
    Throwable cause =
        started == null || Readings.isAbsent(fatal) ? null : bridge().toException(fatal);
    end(new Ending("The runtime ended with the exit code " + host.exitCode(), cause));
  }

  /** Within the JavaScript that is to blame. Ending the runtime gives the host its heap back. */
  private void outOfMemory(Host host) {
    if (!host.hasExited() && !hasEnded()) {
      end("The runtime was stopped, because its JavaScript was about to use up the JVM's memory");
      throw host.exit(OUT_OF_MEMORY);
    }
  }

  private Call admit(Call call) {
    inFlight.add(call);
    var _ =
        call.result.whenComplete(
            (_, _) -> {
              inFlight.remove(call);
              if (!call.answered) {
                freeLoop();
              }
            });
    if (hasEnded()) {
      call.fail(ended());
    } else if (settings.timeout() != null) {
      Rescue.limit(call.result, settings.timeout());
    }
    return call;
  }

  private void begin(Call call, Call.Start start) {
    Started running = started;
    if (call.result.isDone() || running == null) {
      return;
    }
    call.started = true;
    try {
      if (callbacksRunning > 0) {
        // Part of the flow that called back, whose timeout and stores so apply to it too.
        start.on(call);
      } else {
        running.frames.runFor(call, () -> start.on(call));
      }
    } catch (RuntimeException failure) {
      call.fail(failure);
    } catch (Unwind stopped) {
      call.fail(hasEnded() ? ended() : new CancellationException("JavaScript was stopped"));
      if (callbacksRunning > 0) {
        throw stopped;
      }
    }
  }

  /** After a call has timed out or been cancelled. */
  private synchronized void freeLoop() {
    Started running = started;
    if (running != null && responsive.getCount() == 0 && !hasEnded()) {
      CountDownLatch reached = new CountDownLatch(1);
      responsive = reached;
      services.post(reached::countDown);
      long since = System.nanoTime();
      Rescue.free(running.interrupter, reached, () -> stops(running, since));
    }
  }

  /**
   * Stops JavaScript whose own call was given up. What an answered call left running, such as an
   * interval, may be serving others, so it is stopped only when it has proved to be stuck.
   */
  private static boolean stops(Started running, long since) {
    boolean isOverdue = System.nanoTime() - since > BACKGROUND_ALLOWANCE.toNanos();
    boolean stops =
        running.frames.owner() instanceof Call call
            ? call.result.isDone() && (!call.answered || isOverdue)
            : isOverdue;
    if (stops) {
      running.process.host().noteStop();
    }
    return stops;
  }

  private void failStartedCalls() {
    for (Call call : inFlight) {
      if (call.started) {
        call.fail(
            new IllegalStateException(
                "Another call was interrupted, and this one's promise jobs were lost with it"));
      }
    }
  }

  private void release() {
    ending.compareAndSet(null, new Ending("The runtime's loop was closed", null));
    inFlight.forEach(call -> call.fail(ended()));
    services.notAtClose(release);
    Started running = started;
    started = null;
    freed.countDown();
    responsive.countDown();
    if (running != null) {
      running.heap.close();
      running.process.close();
    }
    exit.complete(running == null ? 0 : running.process.host().exitCode());
  }

  private RuntimeEndedException ended() {
    Ending how = requireNonNull(ending.get());
    return new RuntimeEndedException(how.why, how.cause);
  }

  /** The engine is not entered from an async function, whose virtual thread it supports badly. */
  private boolean canEnter() {
    return LoopDoor.forGuests(loop).isLoopThread() && !LoopDoor.forGuests(loop).isInAsyncFunction();
  }
}

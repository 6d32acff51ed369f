package dev.gyre.node.guest;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.door.LoopDoor;
import dev.gyre.loop.spi.HandleHost;
import dev.gyre.node.access.Hosting;
import dev.gyre.node.access.Permissions;
import dev.gyre.node.engine.AsyncFrames;
import dev.gyre.node.engine.JsEngine;
import dev.gyre.node.engine.JsValue;
import dev.gyre.node.engine.Readings;
import dev.gyre.node.engine.Unwind;
import dev.gyre.node.host.Host;
import dev.gyre.node.jvm.HeapExhaustion;
import dev.gyre.node.link.Call;
import dev.gyre.node.link.CallFailure;
import dev.gyre.node.link.CallFailure.Kind;
import dev.gyre.node.link.Calls;
import dev.gyre.node.link.Guest;
import dev.gyre.node.link.Setup;
import dev.gyre.node.link.Thrown;
import dev.gyre.node.resolver.ModuleOptions;
import dev.gyre.node.runtime.HeapLimit;
import dev.gyre.node.runtime.Launch;
import dev.gyre.node.runtime.NodeProcess;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One realm on a loop of this JVM. */
public final class LocalGuest implements Guest {
  /** The exit code of a runtime that ran out of memory: the command's, and Node's as it aborts. */
  public static final int OUT_OF_MEMORY = 134;

  /** The interpreter spends many Java frames on a call; this allows at least Node's depth. */
  private static final long STACK_BYTES = 32L << 20;

  /** What exists once the realm does. */
  private record Running(
      NodeProcess process, Bridge bridge, AsyncFrames frames, Rescue rescue, HeapLimit heap) {}

  private final EventLoop loop;
  private final HandleHost services;
  private final Setup setup;
  private final @Nullable Thread ownThread;
  private final Calls calls = new Calls();
  private final CompletableFuture<Boolean> started = new CompletableFuture<>();
  private final CompletableFuture<Integer> exit = new CompletableFuture<>();
  private final Runnable release = this::release;
  private volatile @Nullable Running running;
  private int failureCode;

  private LocalGuest(EventLoop loop, Setup setup, @Nullable Thread ownThread) {
    this.loop = loop;
    this.services = LoopDoor.forHandles(loop);
    this.setup = setup;
    this.ownThread = ownThread;
  }

  /** On a loop that the host runs. */
  public static Guest on(EventLoop loop, Setup setup) {
    LocalGuest guest = new LocalGuest(loop, setup, null);
    if (guest.canRunNow()) {
      guest.boot(NodeProcess::new);
    } else {
      guest.services.post(() -> guest.boot(NodeProcess::new));
    }
    return guest;
  }

  /** {@code program} is the constructor of NodeProcess, or {@link NodeProcess#alone}. */
  public static Guest onOwnThread(Setup setup, BiFunction<EventLoop, Launch, NodeProcess> program) {
    // Made on its thread, or else the caller would count as the loop's until it first runs.
    CompletableFuture<Guest> made = new CompletableFuture<>();
    Runnable serve =
        () -> {
          try (EventLoop loop = EventLoop.create()) {
            LocalGuest guest = new LocalGuest(loop, setup, Thread.currentThread());
            made.complete(guest);
            guest.serve(program);
          } catch (RuntimeException | Error failure) {
            if (!made.completeExceptionally(failure)) {
              throw failure;
            }
          }
        };
    Thread.ofPlatform().name("gyre-node").daemon().stackSize(STACK_BYTES).start(serve);
    return made.join();
  }

  @Override
  public void submit(Call call) {
    try {
      if (admit(call)) {
        loop.execute(() -> begin(call, false));
      }
    } catch (RejectedExecutionException refused) {
      call.fail(new CallFailure(Kind.REFUSED, String.valueOf(refused.getMessage())));
    }
  }

  @Override
  public void submitFrom(Supplier<@Nullable Call> queue) {
    services.post(
        () -> {
          Call call = calls.hasEnded() ? null : queue.get();
          if (call != null && admit(call)) {
            begin(call, false);
          }
        });
  }

  /** The engine is not entered from an async function, whose virtual thread it supports badly. */
  @Override
  public boolean canRunNow() {
    return LoopDoor.forGuests(loop).isLoopThread() && awaitingLoop() == null;
  }

  @Override
  public void runNow(Call call) {
    if (admit(call)) {
      begin(call, true);
      call.fail(new CallFailure(Kind.PENDING, "The promise is pending"));
    }
  }

  @Override
  public @Nullable EventLoop awaitingLoop() {
    return LoopDoor.forGuests(loop).isInAsyncFunction() ? loop : null;
  }

  @Override
  public void end(String why) {
    end(new CallFailure(Kind.ENDED, why));
  }

  @Override
  public void join() throws InterruptedException {
    if (ownThread != null && !LoopDoor.forGuests(loop).isLoopThread()) {
      ownThread.join();
    }
  }

  @Override
  public CompletableFuture<Boolean> started() {
    return started;
  }

  @Override
  public CompletableFuture<CallFailure> ending() {
    return calls.ending;
  }

  @Override
  public CompletableFuture<Integer> exit() {
    return exit;
  }

  /** Says why a runtime with this limit was ended. */
  public static String outOfMemory(long limit) {
    return "The runtime was stopped, because its JavaScript was about to use up "
        + (limit == Long.MAX_VALUE
            ? "the JVM's memory"
            : "its memory limit of " + (limit >> 20) + " MiB");
  }

  private void serve(BiFunction<EventLoop, Launch, NodeProcess> program) {
    var _ = exit.thenRun(loop::stop);
    loop.keepAlive();
    try {
      boot(program);
      loop.run();
    } catch (RuntimeException | Error failure) {
      if (HeapExhaustion.caused(failure)) {
        // One large allocation can come too fast for the heap's watch.
        failureCode = OUT_OF_MEMORY;
        end(outOfMemory(setup.memoryLimit()));
        return;
      }
      failureCode = 1;
      end("The runtime failed: " + failure);
      throw failure;
    }
  }

  private void boot(BiFunction<EventLoop, Launch, NodeProcess> program) {
    if (calls.hasEnded()) {
      return;
    }
    services.atClose(release);
    try {
      NodeProcess process = program.apply(loop, launch());
      Host host = process.host();
      host.onExit(() -> exited(host));
      Bridge bridge = new Bridge(this, host, process.startForHost());
      AsyncFrames frames = new AsyncFrames(host.realm);
      HeapLimit heap =
          HeapLimit.ofHeapBytes(host.realm, setup.memoryLimit(), () -> fillsHeap(host));
      running = new Running(process, bridge, frames, new Rescue(host, frames), heap);
      setup
          .modules()
          .forEach(
              (name, members) -> bridge.call("define", name, Inbound.convert(bridge, members)));
      started.complete(JsEngine.compiles());
    } catch (RuntimeException | LinkageError failure) {
      failureCode = 1;
      end("The runtime could not start: " + failure);
    }
  }

  private Launch launch() {
    Permissions permissions =
        new Permissions(
            setup.readable(), setup.writable(), setup.network(), setup.childProcesses());
    return new Launch(
        new Launch.Source("", false),
        List.of(),
        "gyre",
        List.of(),
        setup.env(),
        setup.cwd().toString(),
        setup.stdout(),
        setup.stderr(),
        new ModuleOptions(setup.packageRoots(), setup.classPath(), Map.of()),
        new Hosting(permissions, false, setup.stdin(), null));
  }

  private boolean admit(Call call) {
    return calls.admit(
        call,
        () -> {
          Running now = running;
          if (now != null && !calls.hasEnded()) {
            now.rescue.callGivenUp();
          }
        });
  }

  private void begin(Call call, boolean cannotWait) {
    Running now = running;
    if (call.answer().isDone() || now == null) {
      return;
    }
    Flow flow = new Flow(call);
    try {
      if (now.bridge.callbacksRunning > 0) {
        // Part of the flow that called back, whose timeout and stores so apply to it too.
        flow.run(now.bridge, cannotWait);
      } else {
        now.frames.runFor(flow, () -> flow.run(now.bridge, cannotWait));
      }
    } catch (Unwind stopped) {
      call.fail(calls.ending.getNow(new CallFailure(Kind.STOPPED, "JavaScript was stopped")));
      if (now.bridge.callbacksRunning > 0) {
        throw stopped;
      }
    }
  }

  private void exited(Host host) {
    Running now = running;
    if (!calls.hasEnded()) {
      JsValue fatal = host.lifecycle("fatal");
      Thrown cause = now == null || Readings.isAbsent(fatal) ? null : now.bridge.describe(fatal, 0);
      String why = "The runtime ended with the exit code " + host.exitCode();
      end(new CallFailure(Kind.ENDED, why, cause));
    }
  }

  /** Within the JavaScript that is to blame. Ending the runtime gives the host its heap back. */
  private void fillsHeap(Host host) {
    if (!host.hasExited() && !calls.hasEnded()) {
      end(outOfMemory(setup.memoryLimit()));
      throw host.exit(OUT_OF_MEMORY);
    }
  }

  private void end(CallFailure why) {
    if (calls.end(why)) {
      started.completeExceptionally(why);
      Running now = running;
      if (now != null) {
        now.rescue.stopAll();
      }
      services.post(release);
    }
  }

  private void release() {
    calls.end(new CallFailure(Kind.ENDED, "The runtime's loop was closed"));
    started.completeExceptionally(calls.ending.join());
    services.notAtClose(release);
    Running now = running;
    running = null;
    if (now != null) {
      now.rescue.close();
      now.bridge.close();
      now.heap.close();
      now.process.close();
    }
    exit.complete(now == null || failureCode != 0 ? failureCode : now.process.host().exitCode());
  }
}

package dev.gyre.node.remote;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.gyre.loop.EventLoop;
import dev.gyre.node.guest.LocalGuest;
import dev.gyre.node.jvm.ChildJvm;
import dev.gyre.node.link.Call;
import dev.gyre.node.link.CallFailure;
import dev.gyre.node.link.CallFailure.Kind;
import dev.gyre.node.link.Calls;
import dev.gyre.node.link.Guest;
import dev.gyre.node.link.JavaFailure;
import dev.gyre.node.link.JavaFunction;
import dev.gyre.node.link.Setup;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The host's end of a runtime in a child JVM. Its own thread reads what the child sends.
 *
 * <p>A turn is a question for which the child's loop stands still, as it does during a callback. A
 * call that the host makes within a turn names it, and is run there and then.
 */
public final class ChildGuest implements Guest {
  private static final int MAX_EARLY_CALLS = 65_536;

  private final Setup setup;
  private final Calls calls = new Calls();
  private final CompletableFuture<Boolean> started = new CompletableFuture<>();
  private final CompletableFuture<Integer> exit = new CompletableFuture<>();
  private final Queue<Supplier<@Nullable Call>> offers = new ConcurrentLinkedQueue<>();
  private final Thread thread =
      Thread.ofPlatform().name("gyre-node").daemon().unstarted(this::serve);

  /** What was asked for before the child had started. Guarded by this. */
  private final List<Consumer<Link>> early = new ArrayList<>();

  private volatile @Nullable Link link;
  private volatile @Nullable ChildJvm process;

  // On its own thread.
  private long turn;
  private @Nullable Integer exitCode;

  private ChildGuest(Setup setup) {
    this.setup = setup;
  }

  /** Returns at once. */
  public static Guest start(Setup setup) {
    ChildGuest guest = new ChildGuest(setup);
    guest.thread.start();
    return guest;
  }

  @Override
  public void submit(Call call) {
    if (calls.admit(call, () -> {}) && !whenStarted(to -> send(to, call, false, 0))) {
      call.fail(new CallFailure(Kind.REFUSED, "Too many calls wait for the runtime to start"));
    }
  }

  @Override
  public void submitFrom(Supplier<@Nullable Call> queue) {
    offers.add(queue);
    whenStarted(to -> to.send(Message.of(Topic.OFFER, 0)));
  }

  @Override
  public boolean canRunNow() {
    return Thread.currentThread().equals(thread);
  }

  @Override
  public void runNow(Call call) {
    if (calls.admit(call, () -> {})) {
      Link to = requireNonNull(link);
      send(to, call, true, turn);
      receiveUntil(to, call.answer());
    }
  }

  @Override
  public @Nullable EventLoop awaitingLoop() {
    return null;
  }

  @Override
  public void end(String why) {
    if (ended(new CallFailure(Kind.ENDED, why))) {
      Link to = link;
      ChildJvm child = process;
      if (child != null) {
        child.endWithin(to == null ? Duration.ZERO : ChildJvm.GRACE);
      }
      if (to != null) {
        to.send(Message.of(Topic.END, 0, why));
      }
    }
  }

  @Override
  public void join() throws InterruptedException {
    if (!canRunNow()) {
      thread.join();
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

  private void serve() {
    try (ChildJvm child = ChildJvm.start(Child.class, setup.memoryLimit())) {
      process = child;
      if (!calls.hasEnded()) {
        converse(new Link(child.accept(), new HostEnd(this)));
      }
    } catch (IOException | RuntimeException | Error failure) {
      String what = started.isDone() ? "failed: " : "could not start: ";
      if (ended(new CallFailure(Kind.ENDED, "The runtime's process " + what + failure))) {
        exitCode = 1;
      }
    } finally {
      exit.complete(requireNonNullElse(exitCode, 0));
    }
  }

  private void converse(Link to) {
    try {
      CompletableFuture<@Nullable Object> ready = to.ask(Topic.START, SetupParts.of(setup));
      receiveUntil(to, ready);
      if (Boolean.TRUE.equals(ready.getNow(null))) {
        open(to);
        started.complete(true);
      } else if (ready.isDone()) {
        end(
            "The JDK %s cannot host the compiler: use a newer JDK 25, or org.graalvm.compiler:compiler in the JDK's version"
                .formatted(Runtime.version()));
      }
      receiveUntil(to, exit);
    } finally {
      to.close();
    }
  }

  private void open(Link to) {
    while (link == null) {
      List<Consumer<Link>> waiting;
      synchronized (this) {
        waiting = List.copyOf(early);
        early.clear();
        link = waiting.isEmpty() ? to : null;
      }
      waiting.forEach(step -> step.accept(to));
    }
  }

  /** Returns false if too much is waiting already. */
  private boolean whenStarted(Consumer<Link> step) {
    if (link == null) {
      synchronized (this) {
        if (link == null) {
          return early.size() < MAX_EARLY_CALLS && early.add(step);
        }
      }
    }
    step.accept(requireNonNull(link));
    return true;
  }

  private void send(Link to, Call call, boolean cannotWait, long within) {
    if (call.answer().isDone()) {
      return;
    }
    long id = to.nextId();
    to.ask(
        Message.of(
            Topic.CALL, id, call.function(), call.arguments(), call.form(), cannotWait, within),
        call.answer());
    var _ =
        call.answer()
            .whenComplete(
                (_, _) -> {
                  if (call.answer().isCancelled()) {
                    // Not here: a child that has stopped reading would hold up whoever gave up.
                    Thread.startVirtualThread(() -> to.send(Message.of(Topic.ABANDON, id)));
                  }
                });
  }

  private void receiveUntil(Link from, Future<?> done) {
    try {
      while (!done.isDone() && exitCode == null) {
        from.receive(message -> handle(from, message));
      }
    } catch (IOException _) {
      died(requireNonNull(process).awaitExit());
    }
  }

  private void handle(Link from, Message message) {
    switch (message.topic()) {
      case CALLBACK -> from.reply(message.id(), callBack(message));
      case TAKE -> {
        Call call = calls.hasEnded() ? null : offers.remove().get();
        if (call != null && calls.admit(call, () -> {})) {
          send(from, call, false, message.id());
        }
        from.reply(message.id(), null);
      }
      case ENDED -> {
        ended(message.part(0));
        requireNonNull(process).endWithin(ChildJvm.GRACE);
      }
      case EXITED -> exitCode = message.part(0);
      default -> HostServices.answer(from, message, setup);
    }
  }

  private @Nullable Object callBack(Message message) {
    long outer = turn;
    turn = message.id();
    try {
      return message.<JavaFunction>part(0).call(this, message.<Integer>part(1), message.part(2));
    } catch (JavaFailure failure) {
      return failure;
    } finally {
      turn = outer;
    }
  }

  private void died(int status) {
    boolean isFull = status == ChildJvm.OUT_OF_MEMORY;
    String why =
        isFull
            ? LocalGuest.outOfMemory(setup.memoryLimit())
            : "The runtime's process died, with the exit status " + status;
    // One that never started would fail again, so it is not replaced.
    boolean isFirst = ended(new CallFailure(isFull || link == null ? Kind.ENDED : Kind.DIED, why));
    exitCode = isFull ? LocalGuest.OUT_OF_MEMORY : isFirst ? status : 0;
  }

  private boolean ended(CallFailure why) {
    boolean isFirst = calls.end(why);
    started.completeExceptionally(calls.ending.join());
    return isFirst;
  }
}

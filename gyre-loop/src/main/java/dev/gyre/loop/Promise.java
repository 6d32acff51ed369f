package dev.gyre.loop;

import static java.util.Objects.requireNonNull;

import dev.gyre.loop.core.AwaitSite;
import dev.gyre.loop.core.Failures;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The eventual result of asynchronous work, with JavaScript's job order: handlers never run inline,
 * and each method takes as many promise jobs as its JavaScript counterpart.
 *
 * <p>A rejection that nothing handles is {@linkplain EventLoop#onUnhandledRejection reported}. A
 * promise belongs to its loop's thread; {@link #toCompletableFuture} and {@link #from} cross over.
 * To settle one yourself, see {@link Deferred}.
 *
 * @param <T> the type of the value
 */
public final class Promise<T extends @Nullable Object> {
  final EventLoop loop;
  private boolean settled;
  private boolean rejected;

  /** The value or the reason, once settled. */
  private @Nullable Object outcome;

  /** What a cancellation goes to while pending: the Promise awaited, or a BooleanSupplier. */
  private @Nullable Object producer;

  /**
   * Reactions form a ring, in which the first follows the last. That keeps a promise to 32 bytes.
   */
  private @Nullable Reaction<T> lastReaction;

  private boolean handled;
  private boolean cancelRequested;

  Promise(EventLoop loop) {
    loop.core.turn.check();
    this.loop = loop;
  }

  /** The caller goes on to {@link #react}, which checks the thread. */
  private Promise(Promise<?> producer) {
    this.loop = producer.loop;
    this.producer = producer;
  }

  /** A promise already fulfilled with {@code value}. */
  public static <T extends @Nullable Object> Promise<T> resolve(EventLoop loop, T value) {
    Promise<T> promise = new Promise<>(loop);
    promise.settled = true;
    promise.outcome = value;
    return promise;
  }

  /** A promise already rejected with {@code reason}. */
  public static <T extends @Nullable Object> Promise<T> reject(EventLoop loop, Throwable reason) {
    Promise<T> promise = new Promise<>(loop);
    promise.reject(requireNonNull(reason));
    return promise;
  }

  /**
   * Follows a stage that any thread may complete, and keeps the loop alive until one does.
   * Cancelling the promise cancels the stage, if that is a Future.
   */
  public static <T extends @Nullable Object> Promise<T> from(
      EventLoop loop, CompletionStage<? extends T> stage) {
    return Stages.toPromise(loop, stage);
  }

  /** All the values, in the order given; or the first rejection. */
  public static <T extends @Nullable Object> Promise<List<T>> all(
      EventLoop loop, Collection<? extends Promise<? extends T>> promises) {
    return Combinators.all(loop, promises);
  }

  /** How each promise ended, in the order given. Never rejected, unless cancelled. */
  public static <T extends @Nullable Object> Promise<List<Settled<T>>> allSettled(
      EventLoop loop, Collection<? extends Promise<? extends T>> promises) {
    return Combinators.allSettled(loop, promises);
  }

  /** The first value; or, if all are rejected, an {@link AggregateException}. */
  public static <T extends @Nullable Object> Promise<T> any(
      EventLoop loop, Collection<? extends Promise<? extends T>> promises) {
    return Combinators.any(loop, promises);
  }

  /** Settles as the first to settle does. The others carry on. */
  public static <T extends @Nullable Object> Promise<T> race(
      EventLoop loop, Collection<? extends Promise<? extends T>> promises) {
    return Combinators.race(loop, promises);
  }

  /** Maps the value. A rejection passes through, and so does what {@code mapper} throws. */
  public <R extends @Nullable Object> Promise<R> then(Function<? super T, ? extends R> mapper) {
    requireNonNull(mapper);
    return derive((value, next) -> next.fulfil(mapper.apply(value)), Promise::passReason);
  }

  /** JavaScript's {@code then} with both handlers. */
  public <R extends @Nullable Object> Promise<R> then(
      Function<? super T, ? extends R> onValue,
      Function<? super Throwable, ? extends R> onRejection) {
    requireNonNull(onValue);
    requireNonNull(onRejection);
    return derive(
        (value, next) -> next.fulfil(onValue.apply(value)),
        (reason, next) -> next.fulfil(onRejection.apply(reason)));
  }

  /** As {@link #then(Function)}, for a handler that returns nothing. */
  public Promise<@Nullable Void> thenAccept(Consumer<? super T> action) {
    requireNonNull(action);
    Promise<@Nullable Void> next = new Promise<>(this);
    react(new Reaction.Accepting<>(this, next, action));
    return next;
  }

  /** As {@link #then(Function)}, for a handler that returns a promise to follow. */
  public <R extends @Nullable Object> Promise<R> thenCompose(
      Function<? super T, ? extends Promise<? extends R>> step) {
    requireNonNull(step);
    return derive((value, next) -> next.adopt(step.apply(value)), Promise::passReason);
  }

  /** JavaScript's {@code catch}: turns a rejection into a value. */
  public Promise<T> recover(Function<? super Throwable, ? extends T> handler) {
    requireNonNull(handler);
    return derive(Promise::passValue, (reason, next) -> next.fulfil(handler.apply(reason)));
  }

  /** As {@link #recover}, for a handler that returns a promise to follow. */
  public Promise<T> recoverWith(
      Function<? super Throwable, ? extends Promise<? extends T>> handler) {
    requireNonNull(handler);
    return derive(Promise::passValue, (reason, next) -> next.adopt(handler.apply(reason)));
  }

  /** JavaScript's {@code finally}: runs {@code action} either way, and keeps the outcome. */
  public Promise<T> andFinally(Runnable action) {
    requireNonNull(action);
    Reaction.Step<@Nullable Object, T> step =
        (_, next) -> {
          action.run();
          // The specification passes the outcome on through one more promise, and its jobs.
          next.adopt(this.<T>derive(Promise::passValue, Promise::passReason));
        };
    return derive(step, step);
  }

  /**
   * Settles as this does, unless {@code limit} passes first: then the result is rejected with a
   * {@link TimeoutException}, and this promise is cancelled if nothing else waits for it.
   */
  public Promise<T> timeout(Duration limit) {
    return Combinators.timeout(this, limit);
  }

  /**
   * Asks the work behind this promise to stop. The request travels up the chain of promises to the
   * one that started it; that one is rejected with a {@link CancellationException}, which flows
   * back down through the handlers. It does not count as unhandled on this promise.
   *
   * @return false if it is too late, if the work cannot be stopped, or if another handler also
   *     waits for it
   */
  public boolean cancel() {
    loop.core.turn.check();
    Promise<?> root = this;
    while (root.producer instanceof Promise<?> awaited) {
      if (!awaited.hasOneReaction() || awaited == this) {
        return false;
      }
      root = awaited;
    }
    if (!root.isPending() || !(root.producer instanceof BooleanSupplier stop)) {
      return false;
    }
    cancelRequested = true;
    if (!stop.getAsBoolean()) {
      cancelRequested = false;
      return false;
    }
    root.reject(new CancellationException("The promise was cancelled"));
    return true;
  }

  /**
   * Suspends the calling {@linkplain EventLoop#async async function} until this promise settles,
   * and resumes it as a promise job. An unchecked reason is thrown as it is, a checked one inside a
   * {@link CompletionException}; to catch that by its own type, use {@link #awaitChecked}.
   *
   * @throws IllegalStateException outside an async function of this promise's loop
   */
  public T await() {
    suspendCaller();
    if (rejected) {
      throw Failures.unchecked(AwaitSite.addTo(reason(), Promise.class));
    }
    return value();
  }

  /**
   * As {@link #await}, but throws a checked reason as it is, so that {@code catch (SQLException e)}
   * works. It also unwraps one that an inner {@code await} has wrapped.
   */
  public T awaitChecked() throws Exception {
    suspendCaller();
    if (!rejected) {
      return value();
    }
    Throwable thrown = AwaitSite.addTo(Stages.unwrap(reason()), Promise.class);
    throw thrown instanceof Exception exception ? exception : Failures.unchecked(thrown);
  }

  /**
   * A future for other threads, completed on the loop's. Cancelling it cancels this promise. In an
   * async function of this loop, waiting for it awaits; in a plain callback, that throws.
   */
  public CompletableFuture<T> toCompletableFuture() {
    return Stages.toFuture(this);
  }

  public boolean isPending() {
    return !settled;
  }

  @Override
  public String toString() {
    String state = rejected ? "REJECTED" : "FULFILLED";
    return isPending() ? "Promise[PENDING]" : "Promise[" + state + ": " + outcome + "]";
  }

  void fulfil(@Nullable T value) {
    settle(false, value);
  }

  void reject(Throwable reason) {
    if (settle(true, reason) && !handled) {
      loop.core.dispatcher.addRejected(this::unhandledReason);
    }
  }

  /** Follows {@code leader}, subscribing one job later as JavaScript does. */
  void adopt(Promise<? extends T> leader) {
    requireNonNull(leader, "Expected a promise, not null").checkSameLoop(loop);
    if (leader == this) {
      throw new IllegalArgumentException("A promise cannot wait for itself");
    }
    producer = null;
    loop.core.dispatcher.addJob(() -> follow(leader));
  }

  <V extends T> void follow(Promise<V> leader) {
    leader.<T>subscribe(this, (value, next) -> next.fulfil(value), Promise::passReason);
  }

  /** Runs one of the steps as a job. They settle {@code next}; if they throw, that rejects it. */
  <R extends @Nullable Object> void subscribe(
      Promise<R> next,
      Reaction.Step<? super T, R> onValue,
      Reaction.Step<? super Throwable, R> onReason) {
    next.producer = this;
    react(new Reaction.Chained<>(this, next, onValue, onReason));
  }

  /** Runs one of the handlers as a job. What they throw is an uncaught exception. */
  void observe(Consumer<? super T> onValue, Consumer<? super Throwable> onReason) {
    react(new Reaction.Observing<>(this, onValue, onReason));
  }

  /** {@code stop} returns whether the work did stop. Without one, cancelling fails. */
  void cancelBy(BooleanSupplier stop) {
    producer = stop;
  }

  void cancelThrough(@Nullable Promise<?> awaited) {
    producer = awaited;
  }

  /** Cancels on behalf of a single reaction, and not if there are others. */
  void cancelIfUnshared() {
    if (hasOneReaction()) {
      cancel();
    }
  }

  /** Whether this promise cannot settle before {@code other}, as far as its chain shows. */
  boolean dependsOn(Promise<?> other) {
    Set<Promise<?>> seen = new HashSet<>();
    Object link = producer;
    while (link instanceof Promise<?> awaited && seen.add(awaited)) {
      link = awaited.producer;
    }
    return seen.contains(other);
  }

  void checkSameLoop(EventLoop other) {
    if (loop != other) {
      throw new IllegalArgumentException(
          "The promise belongs to another event loop: cross over with toCompletableFuture()");
    }
  }

  boolean isRejected() {
    return rejected;
  }

  @SuppressWarnings({
    "unchecked",
    "NullAway"
  }) // Fulfilled with a T, which is null only if T allows.
  T value() {
    return (T) outcome;
  }

  Throwable reason() {
    return (Throwable) requireNonNull(outcome);
  }

  private void suspendCaller() {
    loop.core.turn.check();
    AsyncFunction<?> caller = (AsyncFunction<?>) loop.core.coroutines.current();
    if (!caller.isAbandoned()) {
      caller.result.cancelThrough(this);
      react(new Reaction.Resuming<>(this, caller));
    }
    try {
      caller.suspend(this);
    } finally {
      caller.result.cancelThrough(null);
    }
  }

  private @Nullable Throwable unhandledReason() {
    boolean askedFor = cancelRequested && outcome instanceof CancellationException;
    return handled || askedFor ? null : reason();
  }

  private <R extends @Nullable Object> Promise<R> derive(
      Reaction.Step<? super T, R> onValue, Reaction.Step<? super Throwable, R> onReason) {
    Promise<R> next = new Promise<>(loop);
    subscribe(next, onValue, onReason);
    return next;
  }

  private void react(Reaction<T> reaction) {
    loop.core.turn.check();
    handled = true;
    if (!isPending()) {
      loop.core.dispatcher.addJob(reaction);
      return;
    }
    if (lastReaction == null) {
      reaction.sibling = reaction;
    } else {
      reaction.sibling = lastReaction.sibling;
      lastReaction.sibling = reaction;
    }
    lastReaction = reaction;
  }

  private boolean hasOneReaction() {
    return lastReaction != null && lastReaction.sibling == lastReaction;
  }

  private boolean settle(boolean isRejection, @Nullable Object result) {
    if (!isPending()) {
      return false;
    }
    settled = true;
    rejected = isRejection;
    outcome = result;
    producer = null;
    if (lastReaction != null) {
      queueReactions(lastReaction);
    }
    return true;
  }

  private void queueReactions(Reaction<T> last) {
    Reaction<T> first = last.sibling;
    last.sibling = null;
    lastReaction = null;
    for (Reaction<T> reaction = first; reaction != null; reaction = reaction.sibling) {
      loop.core.dispatcher.addJob(reaction);
    }
  }

  private static <V extends @Nullable Object> void passValue(V value, Promise<V> next) {
    next.fulfil(value);
  }

  private static void passReason(Throwable reason, Promise<?> next) {
    next.reject(reason);
  }
}

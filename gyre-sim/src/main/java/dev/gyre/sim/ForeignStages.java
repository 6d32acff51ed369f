package dev.gyre.sim;

import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Follows the stages that are given to {@code Promise.from}. One that another thread completes
 * takes no virtual time: the loop's next poll waits for it, so it makes no difference whether that
 * thread was quick.
 *
 * <p>A stage that the program itself completes later must not be waited for. Only waiting tells the
 * two apart, so how long to wait is remembered for each place in the program.
 */
final class ForeignStages {
  private static final Duration AT_FIRST = Duration.ofMillis(250);
  private static final Duration IF_KNOWN = Duration.ofSeconds(10);
  private static final Duration IF_STUCK = Duration.ofSeconds(2);
  private static final int FRAMES = 10;
  private static final int MAX_PLACES = 4096;
  private static final Map<List<StackTraceElement>, Duration> PATIENCE = new ConcurrentHashMap<>();

  private final BooleanSupplier isOwnThread;

  /** Those that their poll has stopped waiting for. */
  private final Set<Followed> overdue = new LinkedHashSet<>();

  ForeignStages(BooleanSupplier isOwnThread) {
    this.isOwnThread = isOwnThread;
  }

  <T extends @Nullable Object> void follow(
      CompletionStage<T> stage,
      Consumer<Runnable> post,
      BiConsumer<@Nullable T, @Nullable Throwable> onLoop) {
    Followed followed = new Followed(post);
    var _ =
        stage.whenComplete(
            (value, failure) -> followed.completed(() -> onLoop.accept(value, failure)));
    followed.isFollowed = true;
    post.accept(followed::await);
  }

  void deliverLate() {
    for (Followed each : overdue.isEmpty() ? List.<Followed>of() : List.copyOf(overdue)) {
      if (each.elsewhere.isDone()) {
        overdue.remove(each);
        each.remember(IF_KNOWN);
        each.post.accept(each.elsewhere.join());
      }
    }
  }

  /** For when nothing else can happen. Returns false if no stage will be completed. */
  boolean awaitAny() {
    return !overdue.isEmpty()
        && isDoneWithin(
            CompletableFuture.anyOf(
                overdue.stream().map(each -> each.elsewhere).toArray(CompletableFuture<?>[]::new)),
            IF_STUCK);
  }

  private static boolean isDoneWithin(CompletableFuture<?> future, Duration time) {
    try {
      future.get(time.toNanos(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    } catch (TimeoutException | ExecutionException _) {
      // It is not done.
    }
    return future.isDone();
  }

  private final class Followed {
    final Consumer<Runnable> post;

    /** The delivery, if the stage was complete beforehand or another thread has completed it. */
    final CompletableFuture<Runnable> elsewhere = new CompletableFuture<>();

    volatile boolean isFollowed;

    private final List<StackTraceElement> place =
        StackWalker.getInstance()
            .walk(
                frames ->
                    frames.limit(FRAMES).map(StackWalker.StackFrame::toStackTraceElement).toList());
    private boolean isOwn;

    Followed(Consumer<Runnable> post) {
      this.post = post;
    }

    void completed(Runnable delivery) {
      if (isFollowed && isOwnThread.getAsBoolean()) {
        isOwn = true;
        overdue.remove(this);
        post.accept(delivery);
      } else {
        elsewhere.complete(delivery);
      }
    }

    void await() {
      if (isOwn) {
        return;
      }
      if (isDoneWithin(elsewhere, PATIENCE.getOrDefault(place, AT_FIRST))) {
        elsewhere.join().run();
      } else {
        remember(Duration.ZERO);
        overdue.add(this);
      }
    }

    void remember(Duration patience) {
      if (PATIENCE.size() < MAX_PLACES || PATIENCE.containsKey(place)) {
        PATIENCE.put(place, patience);
      }
    }
  }
}

package dev.gyre.node.link;

import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The calls in flight to one guest, all of which fail when it ends. Safe from any thread. */
public final class Calls {
  public final CompletableFuture<CallFailure> ending = new CompletableFuture<>();

  private final Set<CompletableFuture<?>> answers = ConcurrentHashMap.newKeySet();

  /** Returns whether the call is still wanted. {@code givenUp} runs if it is cancelled. */
  @SuppressWarnings("CollectionUndefinedEquality") // Futures are told apart by identity.
  public boolean admit(Call call, Runnable givenUp) {
    CompletableFuture<@Nullable Object> answer = call.answer();
    answers.add(answer);
    var _ =
        answer.whenComplete(
            (_, _) -> {
              answers.remove(answer);
              if (answer.isCancelled()) {
                givenUp.run();
              }
            });
    if (hasEnded()) {
      call.fail(ending.join());
    }
    return !answer.isDone();
  }

  public boolean hasEnded() {
    return ending.isDone();
  }

  /** Returns false if it has ended before. */
  public boolean end(CallFailure why) {
    boolean isFirst = ending.complete(why);
    answers.forEach(answer -> answer.completeExceptionally(ending.join()));
    return isFirst;
  }
}

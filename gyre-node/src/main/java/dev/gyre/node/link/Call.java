package dev.gyre.node.link;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One call from Java to a function of internal/embedding.js.
 *
 * @param form what to take from the result
 * @param answer fails only with a {@link CallFailure}. Cancelling it stops the call's JavaScript.
 */
public record Call(
    String function,
    List<@Nullable Object> arguments,
    Form form,
    CompletableFuture<@Nullable Object> answer) {

  public Call(String function, List<@Nullable Object> arguments, Form form) {
    this(function, arguments, form, new CompletableFuture<>());
  }

  public void fail(CallFailure failure) {
    answer.completeExceptionally(failure);
  }
}

package dev.gyre.node.remote;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@link Topic} says what the parts are. */
record Message(Topic topic, long id, List<@Nullable Object> parts) {
  static Message of(Topic topic, long id, @Nullable Object... parts) {
    return new Message(topic, id, Arrays.asList(parts));
  }

  @SuppressWarnings("TypeParameterUnusedInFormals") // As for as.
  <T> T part(int index) {
    return as(parts.get(index));
  }

  /** Both ends are the same code, so the topic settles each part's type. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  static <T> T as(@Nullable Object part) {
    return (T) requireNonNull(part);
  }
}

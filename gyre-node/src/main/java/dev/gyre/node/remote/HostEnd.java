package dev.gyre.node.remote;

import dev.gyre.node.link.Guest;
import dev.gyre.node.link.JavaFunction;
import dev.gyre.node.link.JsObject;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The host lends functions, futures and exceptions, and borrows JavaScript's objects. */
record HostEnd(Guest guest) implements Link.End {
  @Override
  public Reference lend(Object own, long id) {
    return switch (own) {
      case JavaFunction function ->
          new Reference(Reference.Kind.FUNCTION, id, function.overloads());
      case CompletableFuture<?> _ -> new Reference(Reference.Kind.FUTURE, id, null);
      default -> new Reference(Reference.Kind.TOKEN, id, null);
    };
  }

  @Override
  public Object standIn(Reference lent, Link.Stub stub) {
    return new JsObject(guest, stub);
  }

  @Override
  public Link.@Nullable Stub stubOf(Object value) {
    return value instanceof JsObject object ? (Link.Stub) object.handle() : null;
  }
}

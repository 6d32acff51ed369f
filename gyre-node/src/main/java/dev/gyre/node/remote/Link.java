package dev.gyre.node.remote;

import static java.util.Objects.requireNonNull;

import dev.gyre.node.link.CallFailure;
import java.io.IOException;
import java.lang.ref.Cleaner;
import java.nio.channels.SocketChannel;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One end of the socket: messages, the questions that await a reply, and the objects it has lent.
 */
final class Link {
  private static final Cleaner CLEANER = Cleaner.create();

  /** What an end does with the objects that cannot be copied. */
  interface End {
    /** Describes an object of its own, which is lent under {@code id}. */
    Reference lend(Object own, long id);

    /** Makes something to stand for the other end's object. It must keep {@code stub}. */
    Object standIn(Reference lent, Stub stub);

    /** The stub that a stand-in keeps, or null if the object is none. */
    @Nullable Stub stubOf(Object value);
  }

  /** The other end keeps the object until this is collected. */
  record Stub(long id) {}

  private final Frames frames;
  private final End end;
  private final AtomicLong ids = new AtomicLong();
  private final Map<Long, CompletableFuture<@Nullable Object>> questions =
      new ConcurrentHashMap<>();
  private final Map<Long, Object> lent = new ConcurrentHashMap<>();

  Link(SocketChannel channel, End end) throws IOException {
    frames = new Frames(channel);
    this.end = end;
  }

  long nextId() {
    return ids.incrementAndGet();
  }

  /** If the other end has gone the message is dropped: whoever receives will hear of that. */
  void send(Message message) {
    try {
      frames.send(Encoder.encode(message, this::toReference));
    } catch (IOException _) {
      // What it sent before it went is still to be read.
    } finally {
      // A stub in it must not be released before the message has left.
      java.lang.ref.Reference.reachabilityFence(message);
    }
  }

  /** {@code reply} is completed on the thread that receives. */
  void ask(Message question, CompletableFuture<@Nullable Object> reply) {
    questions.put(question.id(), reply);
    var _ = reply.whenComplete((_, _) -> questions.remove(question.id()));
    try {
      send(question);
    } catch (CallFailure tooLarge) {
      reply.completeExceptionally(tooLarge);
    }
  }

  CompletableFuture<@Nullable Object> ask(Topic topic, @Nullable Object... parts) {
    CompletableFuture<@Nullable Object> reply = new CompletableFuture<>();
    ask(Message.of(topic, nextId(), parts), reply);
    return reply;
  }

  /** {@code outcome} is a value, a CallFailure or a JavaFailure. */
  void reply(long question, @Nullable Object outcome) {
    try {
      send(Message.of(Topic.REPLY, question, outcome));
    } catch (CallFailure tooLarge) {
      send(Message.of(Topic.REPLY, question, tooLarge));
    }
  }

  /** Waits for one message, and gives it to {@code handler} unless it is the link's own affair. */
  void receive(Consumer<Message> handler) throws IOException {
    Message message = Decoder.decode(frames.receive(), this::fromReference);
    switch (message.topic()) {
      case REPLY -> settle(questions.get(message.id()), message.parts().getFirst());
      case RELEASE -> lent.remove(message.id());
      default -> handler.accept(message);
    }
  }

  void close() {
    try {
      frames.close();
    } catch (IOException _) {
      // The descriptor is gone all the same.
    }
    lent.clear();
  }

  private static void settle(
      @Nullable CompletableFuture<@Nullable Object> reply, @Nullable Object outcome) {
    if (reply != null && outcome instanceof RuntimeException failure) {
      reply.completeExceptionally(failure);
    } else if (reply != null) {
      reply.complete(outcome);
    }
  }

  private Reference toReference(Object value) {
    Stub stub = end.stubOf(value);
    if (stub != null) {
      return new Reference(Reference.Kind.YOURS, stub.id, null);
    }
    long id = nextId();
    lent.put(id, value);
    return end.lend(value, id);
  }

  private Object fromReference(Reference reference) {
    long id = reference.id();
    if (reference.kind() == Reference.Kind.YOURS) {
      return requireNonNull(lent.get(id));
    }
    Stub stub = new Stub(id);
    CLEANER.register(stub, () -> send(Message.of(Topic.RELEASE, id)));
    return end.standIn(reference, stub);
  }
}

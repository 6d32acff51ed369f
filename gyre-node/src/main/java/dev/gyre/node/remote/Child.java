package dev.gyre.node.remote;

import static java.util.Objects.requireNonNull;

import dev.gyre.node.guest.LocalGuest;
import dev.gyre.node.jvm.ChildJvm;
import dev.gyre.node.jvm.CompilerTiers;
import dev.gyre.node.jvm.Lifeline;
import dev.gyre.node.link.Call;
import dev.gyre.node.link.Form;
import dev.gyre.node.link.Guest;
import dev.gyre.node.link.JavaFailure;
import dev.gyre.node.link.JavaFunction;
import dev.gyre.node.runtime.NodeProcess;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The main class of a child JVM: it runs one guest for the host at the other end of a socket. Its
 * main thread only reads, so it hears of a timeout, or of the host's death, however busy the loop
 * is. {@link ChildGuest} says what a turn is.
 */
public final class Child implements Link.End {
  private final Link link;
  private final Map<Long, Call> calls = new ConcurrentHashMap<>();

  /** For each turn that is open, the calls made within it, and then its reply. */
  private final Map<Long, BlockingQueue<Object>> turns = new HashMap<>();

  private volatile @Nullable Guest guest;

  private Child(SocketChannel channel) throws IOException {
    link = new Link(channel, this);
  }

  /**
   * Takes the socket's path, or with {@link ChildJvm#TRAIN} a program to run in place of a host's.
   */
  public static void main(String[] arguments) throws IOException {
    Lifeline.hold();
    CompilerTiers.profileOnlyWhatIsHot();
    if (arguments[0].equals(ChildJvm.TRAIN)) {
      Training.run(Path.of(arguments[1]));
      return;
    }
    Child child = new Child(SocketChannel.open(UnixDomainSocketAddress.of(arguments[0])));
    try {
      while (true) {
        child.link.receive(child::handle);
      }
    } catch (IOException _) {
      // The host has gone. The lifeline ends this process in a moment.
      child.guest().end("The host has gone");
    }
  }

  @Override
  public Reference lend(Object own, long id) {
    return new Reference(Reference.Kind.JS_OBJECT, id, null);
  }

  @Override
  public Object standIn(Reference lent, Link.Stub stub) {
    return switch (lent.kind()) {
      case FUNCTION -> new HostFunction(stub, Message.as(lent.detail()));
      case FUTURE -> {
        CompletableFuture<@Nullable Object> value = new CompletableFuture<>();
        Thread.startVirtualThread(
            () -> link.ask(Message.of(Topic.AWAIT, link.nextId(), stub), value));
        yield value;
      }
      default -> new JavaFailure.Token(stub);
    };
  }

  @Override
  public Link.@Nullable Stub stubOf(Object value) {
    return switch (value) {
      case Link.Stub stub -> stub;
      case JavaFailure.Token token when token.content() instanceof Link.Stub stub -> stub;
      default -> null;
    };
  }

  private void handle(Message message) {
    switch (message.topic()) {
      case START -> start(message);
      case CALL -> call(message);
      case ABANDON ->
          Optional.ofNullable(calls.get(message.id()))
              .ifPresent(call -> call.answer().cancel(false));
      case OFFER -> guest().submitFrom(this::take);
      case END -> guest().end(message.part(0));
      default -> throw new IllegalStateException("A host does not send " + message.topic());
    }
  }

  private Guest guest() {
    return requireNonNull(guest);
  }

  private void start(Message message) {
    Guest made = LocalGuest.onOwnThread(SetupParts.toSetup(message, link), NodeProcess::alone);
    guest = made;
    var _ = made.started().thenAccept(isCompiled -> reply(message.id(), isCompiled));
    var _ =
        made.ending()
            .thenAcceptAsync(
                why -> link.send(Message.of(Topic.ENDED, 0, why)), Thread::startVirtualThread)
            .thenCompose(_ -> made.exit())
            .thenAccept(
                code -> {
                  link.send(Message.of(Topic.EXITED, 0, code));
                  Runtime.getRuntime().halt(0);
                });
  }

  /** The reading thread never writes: if the host were writing too, both could wait for ever. */
  private void reply(long question, @Nullable Object outcome) {
    Runnable send = () -> link.reply(question, outcome);
    if (guest().canRunNow()) {
      send.run();
    } else {
      Thread.startVirtualThread(send);
    }
  }

  private void call(Message message) {
    long id = message.id();
    Call call = new Call(message.part(0), message.part(1), message.part(2));
    calls.put(id, call);
    var _ =
        call.answer()
            .whenComplete(
                (value, failure) -> {
                  calls.remove(id);
                  if (!call.answer().isCancelled() && !guest().ending().isDone()) {
                    reply(id, failure == null ? value : failure);
                  }
                });
    synchronized (turns) {
      BlockingQueue<Object> turn = turns.get(message.<Long>part(4));
      if (turn != null) {
        turn.add(call);
      } else if (message.<Boolean>part(3)) {
        runSoon(call);
      } else {
        guest().submit(call);
      }
    }
  }

  /** For a call that cannot wait, but that came when the loop was not in its turn. */
  private void runSoon(Call call) {
    guest()
        .submitFrom(
            () -> {
              guest().runNow(call);
              return null;
            });
  }

  private @Nullable Call take() {
    List<Call> taken = new ArrayList<>(1);
    var _ = turn(taken::add, Topic.TAKE);
    return taken.isEmpty() ? null : taken.getFirst();
  }

  /** On the loop's thread. Asks the host, and gives {@code within} its calls until it replies. */
  private @Nullable Object turn(Consumer<Call> within, Topic topic, Object... parts) {
    long id = link.nextId();
    BlockingQueue<Object> inbox = new LinkedBlockingQueue<>();
    synchronized (turns) {
      turns.put(id, inbox);
    }
    CompletableFuture<@Nullable Object> reply = new CompletableFuture<>();
    var _ = reply.whenComplete((_, _) -> inbox.add(reply));
    try {
      link.ask(Message.of(topic, id, parts), reply);
      while (inbox.take() instanceof Call call) {
        within.accept(call);
      }
      return reply.join();
    } catch (CompletionException | InterruptedException failed) {
      throw JavaFailure.of(failed);
    } finally {
      synchronized (turns) {
        turns.remove(id);
      }
      inbox.stream().filter(Call.class::isInstance).forEach(late -> runSoon((Call) late));
    }
  }

  private final class HostFunction implements JavaFunction {
    private final Link.Stub stub;
    private final List<List<Form>> overloads;

    HostFunction(Link.Stub stub, List<List<Form>> overloads) {
      this.stub = stub;
      this.overloads = overloads;
    }

    @Override
    public List<List<Form>> overloads() {
      return overloads;
    }

    @Override
    public @Nullable Object call(Guest caller, int overload, List<@Nullable Object> arguments) {
      return turn(caller::runNow, Topic.CALLBACK, stub, overload, arguments);
    }
  }
}

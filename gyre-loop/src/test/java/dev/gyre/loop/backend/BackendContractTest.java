package dev.gyre.loop.backend;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import dev.gyre.loop.backend.ChannelOperation.Accept;
import dev.gyre.loop.backend.ChannelOperation.Connect;
import dev.gyre.loop.backend.ChannelOperation.Read;
import dev.gyre.loop.door.LoopDoor;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeEach;

/** The contract that {@link Backend} states, held against each back end with no loop above it. */
class BackendContractTest {
  private static final InetSocketAddress ANY_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
  private static final Runnable NEVER_RUN = Assertions::fail;

  private Backend backend;

  private record Connection(StreamChannel client, StreamChannel peer) implements AutoCloseable {
    @Override
    public void close() {
      client.close();
      peer.close();
    }
  }

  @BeforeEach
  void takeTheBackEnd(EventLoop loop) {
    backend = LoopDoor.forHandles(loop).backend();
  }

  @LoopTest
  void anOperationCompletesOnceAndCanBeSubmittedAgain() {
    try (Connection connection = connect()) {
      Read read = new Read(connection.peer, NEVER_RUN);
      for (String text : List.of("one", "two")) {
        connection.client.tryWrite(UTF_8.encode(text));
        assertThat(readText(read, text.length())).isEqualTo(text);
        assertThat(backend.cancel(read)).isFalse();
      }
      connection.client.shutdownOutput();
      assertThat(pollNow()).isEmpty();
      assertThat(complete(read).data).isNull();
    }
  }

  @LoopTest
  void aWithdrawnReadLosesNothingEvenAfterThePollSawTheBytes() {
    try (Connection connection = connect()) {
      Read read = new Read(connection.peer, NEVER_RUN);
      backend.submit(read);
      connection.client.tryWrite(UTF_8.encode("kept"));
      backend.poll(Backend.FOREVER);
      assertThat(backend.cancel(read)).isTrue();
      assertThat(backend.nextCompleted()).isNull();
      assertThat(readText(read, 4)).isEqualTo("kept");
    }
  }

  @LoopTest
  void anEventDoesNotReachTheNextOwnerOfItsDescriptor() {
    Connection old = connect();
    backend.submit(new Read(old.peer, NEVER_RUN));
    old.client.tryWrite(UTF_8.encode("stale"));
    backend.poll(Backend.FOREVER);
    old.close();
    List<ListenChannel> heirs = List.of(listen(), listen(), listen());
    heirs.forEach(heir -> backend.submit(new Accept(heir, NEVER_RUN)));
    assertThat(backend.nextCompleted()).isNull();
    assertThat(pollNow()).isEmpty();
    heirs.forEach(Channel::close);
  }

  @LoopTest
  void aSenderThatKeepsUpCannotHoldOnePoll() {
    try (Connection connection = connect()) {
      ByteBuffer plenty = ByteBuffer.allocate(1 << 20);
      Read read = new Read(connection.peer, NEVER_RUN);
      backend.submit(read);
      connection.client.tryWrite(plenty);
      backend.poll(Backend.FOREVER);
      int reads = 0;
      while (reads < 100 && backend.nextCompleted() != null) {
        reads++;
        connection.client.tryWrite(plenty);
        backend.submit(read);
      }
      assertThat(reads).isBetween(1, 32);
    }
  }

  @LoopTest
  void errorsHaveTheSameCodes() {
    ListenChannel taken = listen();
    assertThatThrownBy(() -> backend.network().listen(taken.localAddress(), 1, Set.of()))
        .hasMessage("EADDRINUSE: address already in use, listen");
    taken.close();
    try (Connection connection = connect()) {
      connection.client.set(SocketSetting.RESET_ON_CLOSE, 1);
      connection.client.close();
      Read read = complete(new Read(connection.peer, NEVER_RUN));
      assertThat(read.error.code()).isEqualTo(ErrorCode.ECONNRESET);
      assertThatThrownBy(() -> connection.peer.tryWrite(ByteBuffer.allocate(1)))
          .hasMessage("EPIPE: broken pipe, write");
    }
  }

  @LoopTest(simulated = false)
  void aWakeUpEndsTheCurrentOrTheNextPoll() throws InterruptedException {
    for (int round = 0; round < 200; round++) {
      Thread waker = Thread.ofPlatform().start(backend::wakeUp);
      backend.poll(Backend.FOREVER);
      waker.join();
      assertThat(backend.nextCompleted()).isNull();
    }
  }

  @LoopTest
  void aPollThatNothingEndsLastsItsTimeout() {
    long start = backend.nanoTime();
    backend.poll(1_500_000);
    assertThat(backend.nanoTime() - start).isGreaterThanOrEqualTo(1_500_000);
  }

  @LoopTest(simulated = false)
  void workRunsOnAnotherThread() {
    Thread[] ranOn = new Thread[1];
    complete(new Work(WorkKind.USER, () -> ranOn[0] = Thread.currentThread(), NEVER_RUN));
    assertThat(ranOn[0]).isNotNull().isNotEqualTo(Thread.currentThread());
  }

  @LoopTest
  void anEarlyWakeUpEndsTheNextPoll() {
    backend.wakeUp();
    backend.poll(Backend.FOREVER);
    assertThat(backend.nextCompleted()).isNull();
  }

  @LoopTest
  void workRunsOnceAndThenCannotBeWithdrawn() {
    AtomicInteger runs = new AtomicInteger();
    Work work = complete(new Work(WorkKind.FILE, runs::incrementAndGet, NEVER_RUN));
    assertThat(runs).hasValue(1);
    assertThat(work.error).isNull();
    assertThat(backend.cancel(work)).isFalse();
  }

  /** A stream may split its bytes anywhere. */
  private String readText(Read read, int length) {
    StringBuilder text = new StringBuilder();
    while (text.length() < length) {
      text.append(UTF_8.decode(complete(read).data));
    }
    return text.toString();
  }

  private ListenChannel listen() {
    return backend.network().listen(ANY_PORT, 8, Set.of());
  }

  private Connection connect() {
    ListenChannel listener = listen();
    SocketAddress address = listener.localAddress();
    StreamChannel client = backend.network().connect(address, null);
    assertThat(complete(new Connect(client, NEVER_RUN)).error).isNull();
    StreamChannel peer = complete(new Accept(listener, NEVER_RUN)).accepted;
    listener.close();
    assertThat(peer.remoteAddress()).isEqualTo(client.localAddress());
    return new Connection(client, peer);
  }

  private <O extends Operation> O complete(O operation) {
    backend.submit(operation);
    List<Operation> completed = List.of();
    while (completed.isEmpty()) {
      backend.poll(Backend.FOREVER);
      completed = takeCompleted();
    }
    assertThat(completed).containsExactly(operation);
    return operation;
  }

  private List<Operation> pollNow() {
    backend.poll(0);
    return takeCompleted();
  }

  private List<Operation> takeCompleted() {
    List<Operation> completed = new ArrayList<>();
    for (Operation next = backend.nextCompleted(); next != null; next = backend.nextCompleted()) {
      completed.add(next);
    }
    return completed;
  }
}

package dev.gyre.loop.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.stream.IntStream;

class WorkerTest {
  private static final InetSocketAddress ANY_PORT =
      new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0);

  @LoopTest(simulated = false)
  void messagesPassInOrderThroughASmallChannelAndAllPrecedeTheClose(
      EventLoop loop, EventLoop.Builder settings) {
    List<Integer> received = new ArrayList<>();
    Worker<Void, Integer> worker =
        Worker.start(
            loop,
            settings,
            4,
            parent ->
                parent
                    .loop()
                    .async(
                        () -> {
                          for (int i = 0; i < 1000; i++) {
                            while (!parent.trySend(i)) {
                              parent.ready().await();
                            }
                          }
                        }));
    worker.port().onMessage(received::add).onClose(() -> received.add(1000));
    loop.run();
    assertThat(received).isEqualTo(IntStream.rangeClosed(0, 1000).boxed().toList());
    assertThat(worker.exited().isPending()).isFalse();
  }

  @LoopTest(simulated = false)
  void closingABusyWorkerIsNoFailure(EventLoop loop) {
    Worker<Void, String> worker =
        Worker.start(
            loop,
            parent -> {
              EventLoop own = parent.loop();
              own.keepAlive().onClose(() -> own.queueWork(() -> "as a reconnect would"));
              own.async(
                  () -> {
                    while (true) {
                      parent.trySend(own.queueWork(() -> "done").await());
                    }
                  });
            });
    worker.port().onMessage(_ -> worker.close());
    var exited = worker.exited().toCompletableFuture();
    loop.run();
    assertThat(exited).isCompleted();
  }

  @LoopTest(simulated = false)
  void anAsyncFunctionCannotWaitForItsOwnGroup(EventLoop.Builder settings) {
    try (LoopGroup group = LoopGroup.start(1, settings)) {
      EventLoop own = group.loops().getFirst();
      own.execute(() -> own.async(group::close));
      assertThatThrownBy(group::join)
          .hasRootCauseMessage("A loop of the group cannot wait for the group");
    }
  }

  @LoopTest(simulated = false)
  void aPausedReceiverStopsTheSenderUntilTheWorkerIsClosed(
      EventLoop loop, EventLoop.Builder settings) {
    Worker<String, Void> worker =
        Worker.start(loop, settings, 2, parent -> parent.loop().keepAlive());
    assertThat(List.of("a", "b", "c"))
        .extracting(worker.port()::trySend)
        .containsExactly(true, true, false);
    var room = worker.port().ready().toCompletableFuture();
    worker.close();
    loop.run();
    assertThatThrownBy(room::join).hasMessageContaining("EPIPE");
  }

  @LoopTest(simulated = false)
  void anUncaughtExceptionOfTheWorkerReachesItsParent(EventLoop loop) {
    Worker<String, Void> worker = Worker.start(loop, parent -> parent.onMessage(Integer::parseInt));
    worker.port().trySend("not a number");
    assertThatThrownBy(loop::run).hasRootCauseInstanceOf(NumberFormatException.class);
  }

  @LoopTest(simulated = false)
  void closingTheLoopEndsItsWorkers(EventLoop loop) {
    Thread[] thread = new Thread[1];
    Worker.start(
        loop,
        parent -> {
          thread[0] = Thread.currentThread();
          parent.loop().keepAlive();
        });
    loop.close();
    assertThat(thread[0].isAlive()).isFalse();
  }

  @LoopTest(simulated = false)
  void everyLoopOfAGroupServesThePortAndDrainingWaitsForConnections(EventLoop.Builder settings)
      throws Exception {
    try (LoopGroup group = LoopGroup.start(3, settings)) {
      InetSocketAddress address =
          group.listen(
              ANY_PORT,
              socket -> {
                socket.write(String.valueOf(group.loops().indexOf(socket.loop())));
                socket.pipe(socket);
              });
      Set<Integer> servedBy = new HashSet<>();
      while (servedBy.size() < 3) {
        try (Socket client = new Socket(address.getAddress(), address.getPort())) {
          servedBy.add(client.getInputStream().read() - '0');
        }
      }
      assertThat(servedBy).containsExactlyInAnyOrder(0, 1, 2);
      try (Socket late = new Socket(address.getAddress(), address.getPort())) {
        late.getInputStream().skipNBytes(1);
        group.drain();
        late.getOutputStream().write('!');
        assertThat(late.getInputStream().read()).isEqualTo('!');
      }
      group.join();
    }
  }

  @LoopTest(simulated = false)
  void aGroupReportsATakenPortAndAnUncaughtException(EventLoop.Builder settings) throws Exception {
    try (var taken = new ServerSocket(0, 1, ANY_PORT.getAddress());
        LoopGroup group = LoopGroup.start(2, settings)) {
      assertThatThrownBy(
              () -> group.listen((InetSocketAddress) taken.getLocalSocketAddress(), _ -> {}))
          .hasMessageStartingWith("EADDRINUSE");
      group.loops().getLast().execute(group::close);
      assertThatThrownBy(group::join)
          .isInstanceOf(CompletionException.class)
          .hasRootCauseMessage("A loop of the group cannot wait for the group");
    }
  }
}

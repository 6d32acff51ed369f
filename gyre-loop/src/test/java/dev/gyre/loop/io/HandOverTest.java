package dev.gyre.loop.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import dev.gyre.loop.net.TcpServer;
import dev.gyre.loop.net.TcpSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** What lets a stream change hands: unshift and removeListeners. */
class HandOverTest {
  private final List<String> seen = new ArrayList<>();

  @LoopTest
  void whatIsPutBackComesFirstAndBeforeTheEnd(EventLoop loop) {
    StreamHandle stream = receiving(loop, "c");
    ByteBuffer reused = UTF_8.encode("b");
    stream.unshift(reused);
    stream.unshift(reused.put(0, (byte) 'a'));
    record(stream);
    assertThat(seen).isEmpty();
    loop.run();
    assertThat(seen).containsExactly("ab", "c", "end");
    assertThatIllegalStateException().isThrownBy(() -> stream.unshift(reused));
  }

  @LoopTest
  void whatIsPutBackWaitsWhilePausedAndAnswersARead(EventLoop loop) {
    StreamHandle stream = receiving(loop, "b");
    record(stream);
    stream.unshift(UTF_8.encode("a"));
    stream.pause();
    loop.run();
    assertThat(seen).isEmpty();
    var _ = stream.read().thenAccept(data -> seen.add("read " + UTF_8.decode(data)));
    loop.run();
    stream.resume();
    loop.run();
    assertThat(seen).containsExactly("read a", "b", "end");
  }

  @LoopTest
  void theNextOwnerGetsTheRestAndTheLastOnlyTheClose(EventLoop loop) {
    StreamHandle stream = receiving(loop, "head:rest");
    stream.onClose(() -> seen.add("close"));
    stream.onEnd(() -> seen.add("old end"));
    stream.onData(
        data -> {
          while (data.hasRemaining()) {
            if (data.get() == ':') {
              stream.pause();
              stream.unshift(data);
              stream.removeListeners();
              return;
            }
          }
        });
    loop.run();
    assertThat(seen).isEmpty();
    record(stream);
    loop.run();
    assertThat(String.join("", seen)).isEqualTo("rest" + "end" + "close");
  }

  private void record(StreamHandle stream) {
    stream.onData(data -> seen.add(UTF_8.decode(data).toString())).onEnd(() -> seen.add("end"));
  }

  /** A stream whose peer has sent {@code text} and closed. */
  private static StreamHandle receiving(EventLoop loop, String text) {
    boolean[] accepted = {false};
    TcpServer server =
        TcpServer.create(
            loop,
            peer -> {
              peer.write(text);
              peer.close();
              accepted[0] = true;
            });
    server.listen(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0));
    var connected = TcpSocket.connect(loop, server.address()).toCompletableFuture();
    while (!connected.isDone() || !accepted[0]) {
      loop.runOnce();
    }
    server.close();
    return connected.resultNow();
  }
}

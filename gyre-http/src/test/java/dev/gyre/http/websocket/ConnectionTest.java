package dev.gyre.http.websocket;

import static dev.gyre.http.websocket.Wire.framesToEnd;
import static dev.gyre.http.websocket.Wire.hex;
import static dev.gyre.http.websocket.Wire.text;
import static dev.gyre.http.websocket.Wire.utf8;
import static dev.gyre.loop.net.Connections.connected;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.http.websocket.wire.Incoming;
import dev.gyre.http.websocket.wire.Role;
import dev.gyre.loop.Deferred;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import dev.gyre.loop.Promise;
import dev.gyre.loop.SystemException;
import dev.gyre.loop.io.StreamHandle;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;

/** Connections past their handshake, against each other and against raw frames. */
class ConnectionTest {
  private static final WebSocketOptions DEFAULTS = WebSocketOptions.defaults();
  private static final WebSocketOptions HASTY = DEFAULTS.withCloseTimeout(Duration.ofMillis(20));

  // As a client sends them, with a key that changes nothing.
  private static final String A = "8181 00000000 61";
  private static final String B = "8181 00000000 62";
  private static final String CLOSE = "8882 00000000 03e8";

  @LoopTest
  void bothEndsExchangeMessagesAndCloseCleanly(EventLoop loop) {
    connected(
        loop,
        (near, far) -> {
          WebSocket client = client(near, DEFAULTS);
          WebSocket server = server(far, DEFAULTS);
          server.onMessage(server::write);
          for (Message message :
              List.of(
                  new Message.Text(""),
                  new Message.Text("grüß 😀"),
                  new Message.Binary(utf8("0123456".repeat(100_000))))) {
            client.send(message).await();
            assertThat(client.receive().await()).isEqualTo(message);
          }
          Deferred<ByteBuffer> pong = new Deferred<>(loop);
          server.onPong(pong::resolve).ping(utf8("there?"));
          assertThat(pong.promise().await()).isEqualTo(utf8("there?"));

          client.close(4000, "done");
          assertThat(client.isOpen()).isFalse();
          assertThat(client.write("late")).isFalse();
          assertThatThrownBy(client.send("late")::await).isInstanceOf(SystemException.class);
          assertThat(client.receive().await()).isNull();
          assertThat(client.closed().await()).isEqualTo(new CloseStatus(4000, "done", true));
          assertThat(server.closed().await()).isEqualTo(new CloseStatus(4000, "done", true));
        });
  }

  @LoopTest
  void anAsyncFunctionRepliesToAllThatPrecedesAClose(EventLoop loop) {
    connected(
        loop,
        (raw, far) -> {
          WebSocket server = server(far, DEFAULTS);
          raw.write(hex(A + B + "8880 00000000" + A));
          Promise<List<Incoming>> heard = loop.async(() -> framesToEnd(raw, Role.CLIENT));
          for (Message message; (message = server.receive().await()) != null; ) {
            server.send(message).await();
          }
          assertThat(heard.await())
              .containsExactly(text("a"), text("b"), new Incoming.Close(1005, ""));
          assertThat(server.closed().await()).isEqualTo(new CloseStatus(1005, "", true));
        });
  }

  @LoopTest
  void aViolationIsToldToBothSides(EventLoop loop) {
    connected(
        loop,
        (raw, far) -> {
          WebSocket server = server(far, DEFAULTS.withMaxMessageSize(1));
          server.onMessage(server::write);
          raw.write(hex(A + "8182" + "00".repeat(300_000)));
          String reason = "A message is longer than 1 bytes";
          assertThat(framesToEnd(raw, Role.CLIENT))
              .containsExactly(text("a"), new Incoming.Close(1009, reason));
          assertThat(server.closed().await()).isEqualTo(new CloseStatus(1009, reason, false));
        });
  }

  @LoopTest
  void anEndWithoutACloseFrameIsAbnormal(EventLoop loop) {
    connected(
        loop,
        (raw, far) -> {
          WebSocket server = server(far, DEFAULTS);
          raw.write(hex(A + "8185 0000"));
          raw.end();
          raw.resume();
          assertThat(server.receive().await()).isEqualTo(new Message.Text("a"));
          assertThat(server.receive().await()).isNull();
          assertThat(server.closed().await())
              .isEqualTo(
                  new CloseStatus(1006, "The connection ended without a close frame", false));
        });
  }

  @LoopTest
  void aResetIsAStatusAndFailsASendAsOnAStream(EventLoop loop) {
    connected(
        loop,
        (raw, far) -> {
          WebSocket server = server(far, DEFAULTS);
          Promise<Void> sent = server.send(ByteBuffer.allocate(16 << 20));
          raw.reset();
          assertThatThrownBy(sent::await).isInstanceOf(SystemException.class);
          assertThatThrownBy(server.send("late")::await).hasMessageContaining("EPIPE");
          CloseStatus status = server.closed().await();
          assertThat(status.code()).isEqualTo(1006);
          assertThat(status.reason()).containsAnyOf("ECONNRESET", "EPIPE");
        });
  }

  @LoopTest
  void terminatingSkipsTheHandshake(EventLoop loop) {
    connected(
        loop,
        (raw, far) -> {
          WebSocket server = server(far, DEFAULTS);
          server.terminate();
          server.close();
          assertThat(server.closed().await().code()).isEqualTo(1006);
          assertThat(Wire.readToEnd(raw)).isEmpty();
        });
  }

  @LoopTest
  void closingGivesUpOnASilentPeer(EventLoop loop) {
    connected(
        loop,
        (raw, far) -> {
          WebSocket server = server(far, HASTY);
          server.close();
          server.close(1001, "again");
          assertThat(server.closed().await())
              .isEqualTo(new CloseStatus(1006, "The closing handshake timed out", false));
          assertThat(Wire.readToEnd(raw)).isEqualTo(Wire.bytes("8802 03e8"));
        });
  }

  @LoopTest
  void aClientLeavesEndingTcpToTheServerUntilTheTimeout(EventLoop loop) {
    connected(
        loop,
        (near, raw) -> {
          Duration start = loop.now();
          WebSocket client = client(near, HASTY);
          raw.write(hex("8802 03e9"));
          assertThat(framesToEnd(raw, Role.SERVER)).containsExactly(new Incoming.Close(1001, ""));
          assertThat(loop.now().minus(start)).isGreaterThanOrEqualTo(HASTY.closeTimeout);
          assertThat(client.closed().await()).isEqualTo(new CloseStatus(1001, "", true));
        });
  }

  @LoopTest
  void aPeerThatEndsAndNeverReadsIsDropped(EventLoop loop) {
    connected(
        loop,
        (raw, far) -> {
          WebSocket server = server(far, HASTY);
          server.write(ByteBuffer.allocate(16 << 20));
          raw.write(hex(CLOSE));
          raw.end();
          assertThat(server.closed().await()).isEqualTo(new CloseStatus(1000, "", false));
          raw.close();
        });
  }

  @LoopTest
  void closingFindsThePeersFrameBehindUnreadMessages(EventLoop loop) {
    connected(
        loop,
        (raw, far) -> {
          WebSocket server = server(far, DEFAULTS);
          raw.write(hex(A + B + B));
          server.receive().await();
          server.close();
          raw.write(hex(CLOSE));
          raw.resume();
          assertThat(server.receive().await()).isNull();
          assertThat(server.closed().await().clean()).isTrue();
        });
  }

  @LoopTest
  void aPeerThatPingsAndNeverReadsGetsTheLatestPong(EventLoop loop) {
    connected(
        loop,
        (raw, far) -> {
          WebSocket server = server(far, DEFAULTS);
          far.setBufferSizes(32 << 10, 32 << 10);
          raw.write(hex(("89fd 00000000" + "00".repeat(125)).repeat(20_000)));
          raw.write(hex("8981 00000000 21" + A));
          server.receive().await();
          assertThat(server.bufferedBytes()).isLessThan(65 << 10);

          Deferred<Boolean> last = new Deferred<>(loop);
          server.onDrain(() -> last.reject(new AssertionError("No write asked for a drain")));
          WebSocket client = client(raw, DEFAULTS);
          client.onPong(
              payload -> {
                if (payload.equals(utf8("!"))) {
                  last.resolve(true);
                }
              });
          last.promise().await();
          client.close();
        });
  }

  @LoopTest
  void aPausedReaderHoldsTheWriterBackAndLosesNothing(EventLoop loop) {
    connected(
        loop,
        (near, far) -> {
          WebSocket client = client(near, DEFAULTS);
          WebSocket server = server(far, DEFAULTS);
          List<Message> received = new ArrayList<>();
          server.onMessage(received::add).pause();
          List<Message> sent = new ArrayList<>();
          do {
            sent.add(new Message.Text(sent.size() + "x".repeat(30_000)));
            assertThat(sent.size()).isLessThan(2000);
            loop.delay(Duration.ZERO).await();
          } while (client.write(sent.getLast()));
          client.onDrain(client::close);
          assertThat(received).isEmpty();
          server.resume();
          assertThat(server.closed().await().clean()).isTrue();
          assertThat(received).isEqualTo(sent);
        });
  }

  @LoopTest
  void aHandlerThatThrowsLosesNoLaterMessage(EventLoop loop) {
    List<String> thrown = new ArrayList<>();
    loop.onUncaughtException(error -> thrown.add(error.getMessage()));
    connected(
        loop,
        (raw, far) -> {
          server(far, DEFAULTS)
              .onMessage(
                  message -> {
                    throw new IllegalStateException(((Message.Text) message).text());
                  });
          raw.write(hex(A + B + A + CLOSE));
          raw.resume();
        });
    assertThat(thrown).containsExactly("a", "b", "a");
  }

  @LoopTest
  void aReceiveThatTimesOutLosesNothing(EventLoop loop) {
    connected(
        loop,
        (raw, far) -> {
          WebSocket server = server(far, DEFAULTS);
          Promise<Message> first = server.receive().timeout(Duration.ofMillis(1));
          assertThatThrownBy(server::receive).hasMessageContaining("still pending");
          assertThatThrownBy(first::await).hasCauseInstanceOf(TimeoutException.class);
          raw.write(hex(A + CLOSE));
          raw.resume();
          assertThat(server.receive().await()).isEqualTo(new Message.Text("a"));
        });
  }

  @LoopTest
  void aClientMasksEachFrameAfresh(EventLoop loop) {
    connected(
        loop,
        (near, raw) -> {
          WebSocket client = client(near, DEFAULTS);
          for (int i = 0; i < 3; i++) {
            client.write("");
          }
          client.terminate();
          ByteBuffer frames = ByteBuffer.wrap(Wire.readToEnd(raw));
          assertThat(frames.getInt(2)).isNotIn(frames.getInt(8), frames.getInt(14));
        });
  }

  @LoopTest
  void theProgramsOwnMistakesThrow(EventLoop loop) {
    connected(
        loop,
        (raw, far) -> {
          WebSocket server = server(far, DEFAULTS);
          assertThatIllegalArgumentException().isThrownBy(() -> server.close(1006, ""));
          assertThatIllegalArgumentException().isThrownBy(() -> server.close(1000, "é".repeat(62)));
          assertThatIllegalArgumentException().isThrownBy(() -> server.ping(utf8("x".repeat(126))));
          assertThatIllegalArgumentException().isThrownBy(() -> DEFAULTS.withProtocols("a", "a"));
          assertThatIllegalArgumentException().isThrownBy(() -> DEFAULTS.withProtocols("a, b"));
          assertThatIllegalArgumentException().isThrownBy(() -> DEFAULTS.withMaxMessageSize(0));
          assertThat(server.isOpen()).isTrue();
          raw.close();
        });
  }

  private static WebSocket server(StreamHandle stream, WebSocketOptions options) {
    return new WebSocket(stream, Role.SERVER, options, null);
  }

  private static WebSocket client(StreamHandle stream, WebSocketOptions options) {
    return new WebSocket(stream, Role.CLIENT, options, null);
  }
}

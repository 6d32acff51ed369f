package dev.gyre.loop.process;

import static dev.gyre.loop.process.Scripts.run;
import static dev.gyre.loop.process.Scripts.shell;
import static dev.gyre.loop.process.Scripts.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import dev.gyre.loop.Promise;
import dev.gyre.loop.io.Pipe;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

class MessageChannelTest {
  @LoopTest(simulated = false)
  void messagesKeepTheirBoundsAndOrder(EventLoop loop) {
    Random random = new Random(1);
    List<ByteBuffer> messages = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      byte[] message = new byte[random.nextInt(1 << random.nextInt(19))];
      random.nextBytes(message);
      messages.add(ByteBuffer.wrap(message));
    }
    run(
        loop,
        () -> {
          ChildProcess child = guest(loop, "echo");
          MessageChannel channel = child.messageChannel().await();
          assertThat(channel.receive().cancel()).isTrue();
          var sent = Promise.all(loop, messages.stream().map(channel::send).toList());
          for (ByteBuffer message : messages) {
            assertThat(channel.receive().await()).isEqualTo(message);
          }
          sent.await();
          channel.finish().await();
          assertThat(channel.receive().await()).isNull();
          assertThat(child.exit().await().isSuccess()).isTrue();
        });
  }

  @LoopTest(simulated = false)
  void aLastMessageOutlivesTheChild(EventLoop loop) {
    run(
        loop,
        () -> {
          ChildProcess child = guest(loop, "farewell");
          child.exit().await();
          MessageChannel channel = child.messageChannel().await();
          assertThat(channel.receive().await()).isEqualTo(UTF_8.encode("bye"));
          assertThat(channel.receive().await()).isNull();
        });
  }

  @LoopTest(simulated = false)
  void aChildThatNeverConnectsLeavesNothingBehind(EventLoop loop) {
    Path[] socket = new Path[1];
    run(
        loop,
        () -> {
          ChildProcess child = shell(loop, "echo $GYRE_CHANNEL").messageChannel(true).start();
          socket[0] = Path.of(text(child.stdout()).strip());
          assertThatThrownBy(() -> child.messageChannel().await())
              .hasMessageStartingWith("ENOTCONN");
        });
    assertThat(socket[0].getParent()).doesNotExist();
  }

  @LoopTest(simulated = false)
  void sendingIsBounded(EventLoop loop) {
    run(
        loop,
        () -> {
          Pipe.Pair pipe = Pipe.pair(loop);
          MessageChannel sender = MessageChannel.over(pipe.writer());
          MessageChannel receiver = MessageChannel.over(pipe.reader());
          int limit = MessageChannel.MAX_MESSAGE_BYTES;
          assertThatThrownBy(() -> sender.send(ByteBuffer.allocate(limit + 1)).await())
              .hasMessageStartingWith("EMSGSIZE");
          var _ = sender.send(ByteBuffer.allocate(limit));
          var _ = sender.send(ByteBuffer.allocate(limit / 2));
          assertThatThrownBy(() -> sender.send("more").await()).hasMessageStartingWith("ENOBUFS");
          var _ = sender.finish();
          assertThat(receiver.receive().await().remaining()).isEqualTo(limit);
          assertThat(receiver.receive().await().remaining()).isEqualTo(limit / 2);
          assertThat(receiver.receive().await()).isNull();
        });
  }

  @LoopTest(simulated = false)
  void brokenFramesAreErrors(EventLoop loop) {
    run(
        loop,
        () -> {
          assertThatThrownBy(() -> receiveFrom(loop, "text, not a frame"))
              .hasMessageStartingWith("EMSGSIZE");
          assertThatThrownBy(() -> receiveFrom(loop, "\0\0\0\7cut"))
              .hasMessageStartingWith("EPROTO");
        });
  }

  private static void receiveFrom(EventLoop loop, String bytes) {
    Pipe.Pair pipe = Pipe.pair(loop);
    pipe.writer().write(bytes);
    pipe.writer().end();
    MessageChannel.over(pipe.reader()).receive().await();
  }

  private static ChildProcess guest(EventLoop loop, String role) {
    return Guest.in(loop, "eval \"$GUEST\" " + role)
        .stdout(Stdio.IGNORE)
        .messageChannel(true)
        .start();
  }
}

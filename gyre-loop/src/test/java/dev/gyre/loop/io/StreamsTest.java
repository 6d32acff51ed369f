package dev.gyre.loop.io;

import static dev.gyre.loop.net.Connections.connected;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.ByteBuffer;
import java.time.Duration;

class StreamsTest {
  @LoopTest
  void bytesFlowFromAPublisherThroughASocketToASubscriber(EventLoop loop) {
    String text = "0123456789".repeat(100_000);
    connected(
        loop,
        (client, peer) -> {
          var sent =
              Streams.pipe(
                  loop, Streams.fromPublisher(loop, BodyPublishers.ofString(text)), client);
          ByteSource back = Streams.fromPublisher(loop, Streams.toPublisher(loop, peer));
          StringBuilder received = new StringBuilder();
          for (ByteBuffer data = back.read().await(); data != null; data = back.read().await()) {
            received.append(UTF_8.decode(data));
          }
          assertThat(sent.await()).isEqualTo(text.length());
          assertThat(received.toString().equals(text)).isTrue();
          client.resume();
        });
  }

  @LoopTest
  void aReadThatTimesOutLosesNothing(EventLoop loop) {
    connected(
        loop,
        (client, peer) -> {
          ByteSource source = Streams.fromPublisher(loop, Streams.toPublisher(loop, peer));
          assertThatThrownBy(source.read().timeout(Duration.ZERO)::await)
              .hasMessageContaining("Timeout");
          client.write("!");
          client.end();
          client.resume();
          assertThat(UTF_8.decode(source.read().await()).toString()).isEqualTo("!");
          assertThat(source.read().await()).isNull();
        });
  }

  @LoopTest
  void pipingResumesAPausedStream(EventLoop loop) {
    connected(
        loop,
        (client, peer) -> {
          peer.pause();
          peer.pipe(peer);
          client.write("!");
          client.end();
          assertThat(client.read().await().get()).isEqualTo((byte) '!');
          client.resume();
        });
  }

  @LoopTest
  void aFailedPipeClosesBothEnds(EventLoop loop) {
    connected(
        loop,
        (client, peer) -> {
          var copy = Streams.pipe(loop, client, client);
          peer.reset();
          assertThatThrownBy(copy::await).hasMessageStartingWith("ECONNRESET");
          assertThat(client.isClosed()).isTrue();
        });
  }

  @LoopTest
  void soDoesACancelledOne(EventLoop loop) {
    connected(
        loop,
        (client, peer) -> {
          assertThat(Streams.pipe(loop, client, peer).cancel()).isTrue();
          assertThat(client.isClosed() && peer.isClosed()).isTrue();
        });
  }
}

package dev.gyre.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import dev.gyre.loop.io.ByteSource;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;

/** More than an int can count passes each way, with the client and the server in one small heap. */
class LargeBodiesTest {
  private static final long SIZE = (2L << 30) + 12_345;
  private static final int PIECE = 64 * 1024;

  @Test
  void twoGigabytesPassThroughA64MegabyteHeap() throws Exception {
    Process jvm =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx64m",
                "-XX:MaxDirectMemorySize=16m",
                "-XX:+ExitOnOutOfMemoryError",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                LargeBodiesTest.class.getName())
            .redirectErrorStream(true)
            .start();
    try (var output = jvm.inputReader()) {
      assertThat(output.lines()).containsExactly("uploaded intact", "downloaded intact");
      assertThat(jvm.waitFor()).isZero();
    } finally {
      jvm.destroyForcibly();
    }
  }

  static void main() {
    try (EventLoop loop = EventLoop.create()) {
      Counting upload = new Counting(loop);
      Counting download = new Counting(loop);
      Handler handler =
          request ->
              request.method().equals("GET")
                  ? Response.of(200).withBody(Body.stream(download))
                  : Reply.when(digest(loop, request.body()).then(Response::text));
      Scenario.play(
          loop,
          test -> {
            var uri = Scenario.uri(test.server(handler), "/");
            HttpClient client = test.client();
            String received =
                client
                    .send(ClientRequest.post(uri, Body.stream(upload, SIZE)))
                    .await()
                    .text()
                    .await();
            System.out.println(received.equals(upload.digest()) ? "uploaded intact" : received);
            received = digest(loop, client.get(uri).await().body()).await();
            System.out.println(received.equals(download.digest()) ? "downloaded intact" : received);
          });
    }
  }

  /** It starts late, so that a sender that was not held back would fill the heap. */
  private static Promise<String> digest(EventLoop loop, ByteSource source) {
    return loop.async(
        () -> {
          loop.delay(Duration.ofMillis(500)).await();
          CRC32C checksum = new CRC32C();
          long size = 0;
          for (ByteBuffer data = source.read().await();
              data != null;
              data = source.read().await()) {
            size += data.remaining();
            checksum.update(data);
          }
          return size + " bytes, checksum " + checksum.getValue();
        });
  }

  /** Gives SIZE bytes, each piece marked with its position. */
  private static final class Counting implements ByteSource {
    private final EventLoop loop;
    private final CRC32C checksum = new CRC32C();
    private long position;

    Counting(EventLoop loop) {
      this.loop = loop;
    }

    String digest() {
      return SIZE + " bytes, checksum " + checksum.getValue();
    }

    @Override
    public Promise<ByteBuffer> read() {
      if (position == SIZE) {
        return Promise.resolve(loop, null);
      }
      ByteBuffer piece =
          ByteBuffer.allocate((int) Math.min(PIECE, SIZE - position)).putLong(0, position);
      position += piece.remaining();
      checksum.update(piece.duplicate());
      return Promise.resolve(loop, piece);
    }

    @Override
    public void close() {}
  }
}

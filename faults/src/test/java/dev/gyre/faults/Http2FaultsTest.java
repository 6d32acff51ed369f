package dev.gyre.faults;

import static dev.gyre.faults.Fault.NO_TIMEOUT;
import static dev.gyre.faults.Subject.sized;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Floods of frames and streams that stand still, against a heap of 128 MB. */
@EnabledOnOs(OS.LINUX)
@Timeout(Fault.LIMIT_SECONDS)
class Http2FaultsTest {
  private static final String PREFACE = "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n";
  private static final int STREAMS = 100;

  /** Far more than the kernel's buffers take, so a server that takes it all has no limit. */
  private static final int ENDLESS_BYTES = 64 << 20;

  @ParameterizedTest
  @MethodSource("dev.gyre.faults.Subject#inJava")
  void eachFloodIsCutOff(Subject subject) throws Exception {
    List<IntFunction<String>> floods =
        List.of(
            _ -> frame(6, 0, 0, "12345678"),
            _ -> frame(4, 0, 0, ""),
            id -> id == 1 ? request(1, "/after/60000", 4, "") : frame(0, 0, 1, ""),
            id -> frame(id == 1 ? 1 : 9, 0, 1, "\0\1a\1b"),
            id -> request(id, "/shared", 5, "") + frame(3, 0, id, "\0\0\0\10"),
            id -> request(id, "/shared", 5, "") + frame(8, 0, id, "\177\377\377\377"),
            id -> request(id, "/shared", 5, ""),
            id ->
                request(
                    id,
                    "/",
                    5,
                    (id == 1 ? "@\1a\177\0" + "b".repeat(127) : "") + "\276".repeat(16_000)));
    try (var server = start(subject, NO_TIMEOUT)) {
      int port = server.port();
      for (IntFunction<String> flood : floods) {
        try (var client = new Client(port)) {
          send(client, PREFACE + frame(4, 0, 0, "\0\4\0\0\0\1"));
          var sender = Thread.ofPlatform().start(() -> sendUntilRefused(client, flood));
          assertThat(goAwayCode(client)).as("flood %d", floods.indexOf(flood)).isEqualTo(11);
          client.socket.close();
          sender.join();
        }
        assertThat(Client.once(port, "/")).isEqualTo("Hello");
      }
      subject.report("after floods of HTTP/2: %,d bytes of heap", Footprint.of(server).heapBytes());
    }
  }

  @ParameterizedTest
  @MethodSource("dev.gyre.faults.Subject#inJava")
  void stalledStreamsCannotFillTheHeap(Subject subject) throws Exception {
    String upload = "x".repeat(16_000);
    List<IntFunction<String>> stalls =
        List.of(
            id -> request(id, "/own", 5, ""),
            id -> request(id, "/shared", 5, ""),
            id -> request(id, "/after/600000", 4, "") + frame(0, 0, id, upload).repeat(4));
    try (var server = start(subject, NO_TIMEOUT)) {
      int port = server.port();
      try (var crowd = new Crowd(port)) {
        for (int i = 0; i < sized(600, 90); i++) {
          stall(crowd.add(), stalls.get(i % stalls.size()));
          assertThat(Client.once(port, "/")).isEqualTo("Hello");
        }
        subject.report(
            "%,d stalled streams: %,d bytes of heap",
            STREAMS * crowd.clients.size(), Footprint.of(server).heapBytes());
      }
    }
  }

  @ParameterizedTest
  @MethodSource("dev.gyre.faults.Subject#inJava")
  void timeoutsResetStalledStreams(Subject subject) throws Exception {
    try (var server = start(subject, 1000);
        var client = new Client(server.port())) {
      stall(client, id -> request(id, "/own", 5, ""));
      var input = new DataInputStream(client.socket.getInputStream());
      Set<Integer> reset = new HashSet<>();
      while (reset.size() < STREAMS) {
        ByteBuffer frame = nextFrame(input);
        if (frame.get(0) == 3) {
          reset.add(frame.getInt(2));
        }
      }
      assertThat(reset).contains(1, 2 * STREAMS - 1);
    }
  }

  private static Program start(Subject subject, int timeout) throws IOException {
    return subject.launch("Web", timeout).option("-Xmx128m").start();
  }

  /** Opens all the streams that it may, and gives them no window. */
  private static void stall(Client client, IntFunction<String> stream) throws IOException {
    send(client, PREFACE + frame(4, 0, 0, "\0\4\0\0\0\0"));
    for (int i = 0; i < STREAMS; i++) {
      send(client, stream.apply(2 * i + 1));
    }
  }

  private static void sendUntilRefused(Client client, IntFunction<String> flood) {
    try {
      for (int id = 1, sent = 0; sent < ENDLESS_BYTES; id += 2) {
        String frames = flood.apply(id);
        send(client, frames);
        sent += frames.length();
      }
      client.socket.shutdownOutput();
    } catch (IOException _) {
      // The reader has seen the GOAWAY, and closed.
    }
  }

  private static int goAwayCode(Client client) throws IOException {
    var input = new DataInputStream(new BufferedInputStream(client.socket.getInputStream()));
    while (true) {
      ByteBuffer frame = nextFrame(input);
      if (frame.get(0) == 7) {
        return frame.getInt(10);
      }
    }
  }

  /** From its type on. */
  private static ByteBuffer nextFrame(DataInputStream input) throws IOException {
    byte[] rest = new byte[6 + ((input.readUnsignedShort() << 8) | input.readUnsignedByte())];
    input.readFully(rest);
    return ByteBuffer.wrap(rest);
  }

  private static void send(Client client, String bytes) throws IOException {
    client.socket.getOutputStream().write(bytes.getBytes(ISO_8859_1));
  }

  private static String request(int id, String path, int flags, String moreFields) {
    return frame(1, flags, id, "\202\206\4" + (char) path.length() + path + moreFields);
  }

  private static String frame(int type, int flags, int stream, String payload) {
    ByteBuffer header =
        ByteBuffer.allocate(9)
            .putInt((payload.length() << 8) | type)
            .put((byte) flags)
            .putInt(stream);
    return ISO_8859_1.decode(header.flip()) + payload;
  }
}

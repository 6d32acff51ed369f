package dev.gyre.http.h2;

import static dev.gyre.http.h2.Frame.CONTINUATION;
import static dev.gyre.http.h2.Frame.DATA;
import static dev.gyre.http.h2.Frame.GOAWAY;
import static dev.gyre.http.h2.Frame.HEADERS;
import static dev.gyre.http.h2.Frame.PING;
import static dev.gyre.http.h2.Frame.PRIORITY;
import static dev.gyre.http.h2.Frame.PUSH_PROMISE;
import static dev.gyre.http.h2.Frame.RST_STREAM;
import static dev.gyre.http.h2.Frame.SETTINGS;
import static dev.gyre.http.h2.Frame.WINDOW_UPDATE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.http.wire.Output;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SessionTest {
  /** GET, http and / from the static table. */
  private static final String GET = "828684";

  private static final int WHOLE_HEAD = Frame.END_HEADERS;
  private static final int WHOLE_REQUEST = Frame.END_HEADERS | Frame.END_STREAM;

  static Output opening(boolean forServer) {
    return frame(
        new Output(64).put(forServer ? FrameReader.PREFACE : new byte[0]), SETTINGS, 0, 0, "");
  }

  @Test
  void anySplitParsesTheSame() {
    Output input = opening(true);
    frame(
        input, HEADERS, Frame.PADDED | Frame.HAS_PRIORITY, 1, "02" + "0000000010" + "83" + "0000");
    frame(input, CONTINUATION, WHOLE_HEAD, 1, "8684" + "600161" + "600162");
    frame(input, DATA, Frame.PADDED, 1, "01" + "6162" + "00");
    frame(input, PING, 0, 0, "00".repeat(8));
    frame(input, HEADERS, WHOLE_REQUEST, 1, "0001780179");
    var server = new EchoingEnd(true);

    assertThat(server.feed(input)).isEmpty();
    assertThat(server.heard)
        .containsExactly("1 / cookie: a; b\r\n", "1 2 bytes", "1  x: y\r\n", "1 done");
    assertThat(server.takeSent()).contains("6 1 0 0000000000000000", "0 1 1 6162");
    var random = new SplittableRandom(3);
    for (int seed = 0; seed < 3000; seed++) {
      byte[] changed = input.toArray();
      for (int changes = seed % 3; changes > 0; changes--) {
        changed[random.nextInt(changed.length)] ^= (byte) (1 << random.nextInt(8));
      }
      FramesFuzz.requireSameInAnySplit(true, changed, seed);
    }
  }

  @Test
  void aFrameAgainstTheRulesEndsTheConnection() {
    assertThat(endOf(out -> frame(out, DATA, 0, 1, "00"))).isEqualTo("PROTOCOL_ERROR");
    assertThat(endOf(out -> frame(out, HEADERS, WHOLE_HEAD, 2, GET))).isEqualTo("PROTOCOL_ERROR");
    assertThat(
            endOf(
                out -> frame(frame(out, HEADERS, WHOLE_HEAD, 5, GET), HEADERS, WHOLE_HEAD, 3, GET)))
        .isEqualTo("PROTOCOL_ERROR");
    assertThat(endOf(out -> frame(frame(out, HEADERS, 0, 1, GET), DATA, 0, 1, "00")))
        .isEqualTo("PROTOCOL_ERROR");
    assertThat(endOf(out -> frame(out, HEADERS, Frame.PADDED, 1, "09" + GET)))
        .isEqualTo("PROTOCOL_ERROR");
    assertThat(endOf(out -> frame(out, PUSH_PROMISE, 0, 1, ""))).isEqualTo("PROTOCOL_ERROR");
    assertThat(endOf(out -> frame(out, SETTINGS, 0, 0, "000500000001")))
        .isEqualTo("PROTOCOL_ERROR");
    assertThat(endOf(out -> frame(out, PING, 0, 0, "00"))).isEqualTo("FRAME_SIZE_ERROR");
    assertThat(endOf(out -> Frame.start(out, DATA, 0, 1, 16_385))).isEqualTo("FRAME_SIZE_ERROR");
    assertThat(endOf(out -> frame(out, WINDOW_UPDATE, 0, 0, "7fffffff")))
        .isEqualTo("FLOW_CONTROL_ERROR");
    assertThat(endOf(out -> frame(out, HEADERS, WHOLE_HEAD, 1, "ff7f")))
        .isEqualTo("COMPRESSION_ERROR");
  }

  @Test
  void aMalformedRequestLosesOnlyItsStream() {
    for (List<String> extra :
        List.of(
            List.of("Upper", "a"),
            List.of("a", "b\r\nc: d"),
            List.of("a b", "c"),
            List.of("transfer-encoding", "chunked"),
            List.of("connection", "close"),
            List.of("te", "gzip"),
            List.of(":path", "/twice"),
            List.of(":status", "200"),
            List.of("content-length", "1"),
            List.of("content-length", "-1"),
            List.of("host", "other"))) {
      var block = new Output(64);
      new HpackEncoder()
          .encode(
              List.of(new Field(":authority", "a"), new Field(extra.get(0), extra.get(1))), block);
      var server = new EchoingEnd(true);

      assertThat(
              server.feed(
                  frame(
                      opening(true),
                      HEADERS,
                      WHOLE_REQUEST,
                      1,
                      GET + HexFormat.of().formatHex(block.toArray()))))
          .isEmpty();
      assertThat(server.heard).as("%s", extra).containsExactly("1 PROTOCOL_ERROR");
    }
  }

  @Test
  void everyKindOfFloodEndsAfterAboutAThousandFrames() {
    List<ObjIntConsumer<Output>> floods =
        List.of(
            (out, _) -> frame(out, PING, 0, 0, "00".repeat(8)),
            (out, _) -> frame(out, SETTINGS, 0, 0, ""),
            (out, _) -> frame(out, 0x55, 0, 0, ""),
            (out, _) -> frame(out, DATA, 0, 1, ""),
            (out, _) -> frame(out, WINDOW_UPDATE, 0, 0, "00000001"),
            (out, id) -> frame(out, PRIORITY, 0, id, "00".repeat(5)),
            (out, id) -> frame(out, HEADERS, WHOLE_HEAD, id, GET),
            (out, id) -> frame(out, HEADERS, WHOLE_HEAD, id, "82"),
            (out, id) ->
                frame(frame(out, HEADERS, WHOLE_HEAD, id, GET), RST_STREAM, 0, id, "00000008"),
            (out, id) -> frame(out, id == 3 ? HEADERS : CONTINUATION, 0, 3, ""));
    for (var flood : floods) {
      Output input = frame(opening(true), HEADERS, WHOLE_HEAD, 1, GET);
      IntStream.range(0, 1010).forEach(n -> flood.accept(input, 3 + 2 * n));
      var server = new EchoingEnd(true);

      assertThat(server.feed(input))
          .as("flood %d", floods.indexOf(flood))
          .isEqualTo("ENHANCE_YOUR_CALM");
      assertThat(server.takeSent().getLast()).startsWith("7 0 0 ").endsWith("0000000b");
    }
  }

  @Test
  void pingsAtASanePaceAreNoFlood() {
    var server = new EchoingEnd(true);
    server.feed(opening(true));
    byte[] ping = frame(new Output(32), PING, 0, 0, "00".repeat(8)).toArray();

    for (long n = 0; n < 5000; n++) {
      assertThat(server.feed(ping, () -> 100, n * 20_000_000)).isEmpty();
    }
  }

  @Test
  void dataWaitsForItsWindowEvenOneThatHasShrunk() {
    var server = new EchoingEnd(true);
    server.feed(
        frame(
            frame(
                frame(opening(true), SETTINGS, 0, 0, "000400000002"), HEADERS, WHOLE_HEAD, 1, GET),
            DATA,
            Frame.END_STREAM,
            1,
            "0102030405"));
    assertThat(server.takeSent().getLast()).isEqualTo("0 0 1 0102");

    server.feed(
        frame(
            frame(new Output(64), SETTINGS, 0, 0, "000400000000"),
            WINDOW_UPDATE,
            0,
            1,
            "00000003"));
    assertThat(server.takeSent()).containsExactly("4 1 0 ", "0 0 1 03");

    server.feed(frame(new Output(64), WINDOW_UPDATE, 0, 1, "00000009"));
    assertThat(server.takeSent()).containsExactly("0 1 1 0405");
  }

  @Test
  void dataPastTheWindowResetsItsStream() {
    Output input = frame(opening(true), HEADERS, WHOLE_HEAD, 1, GET);
    IntStream.range(0, 4).forEach(_ -> frame(input, DATA, 0, 1, "00".repeat(16_384)));
    var server = new EchoingEnd(true);

    assertThat(server.feed(input)).isEmpty();
    assertThat(server.heard).endsWith("1 16384 bytes", "1 FLOW_CONTROL_ERROR");
  }

  @Test
  void streamsAfterTheLastOfAGoAwayCountAsRefused() {
    var client = new EchoingEnd(false);

    client.feed(frame(opening(false), GOAWAY, 0, 0, "00000003" + "00000000"));

    assertThat(client.heard).containsExactly("5 REFUSED_STREAM");
    assertThat(client.session.isSpent()).isTrue();
  }

  private static String endOf(Consumer<Output> frames) {
    Output input = opening(true);
    frames.accept(input);
    return new EchoingEnd(true).feed(input);
  }

  private static Output frame(Output out, int type, int flags, int stream, String hex) {
    return Frame.start(out, type, flags, stream, hex.length() / 2)
        .put(HexFormat.of().parseHex(hex));
  }
}

package dev.gyre.http.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.nio.ByteBuffer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class DialectTest {
  private static final int LIMIT = 256;
  private static final String POST = "POST / HTTP/1.1\r\n";
  private static final String CHUNKED = "Transfer-Encoding: chunked\r\n";

  /** The strictest dialect that accepts the input, and what it makes of it. */
  static Stream<Arguments> samples() {
    return Stream.of(
        arguments(Dialect.NODE, "GET / HTTP/2.0\r\n\r\n", "GET / last<>"),
        arguments(Dialect.NODE, "CONNECT /a HTTP/1.1\r\n\r\n", "CONNECT /a<>"),
        arguments(
            Dialect.NODE,
            "POST / HTTP/1.0\r\n" + CHUNKED + "\r\n1\r\na\r\n0\r\n\r\n",
            "POST / last[Transfer-Encoding=chunked]<a>"),
        arguments(Dialect.LENIENT, "GET / HTTP/1.1\nA: b\r\n\n", "GET /[A=b]<>"),
        arguments(Dialect.LENIENT, POST + "A: b\r\n\tc\r\nD: e\r\n\r\n", "POST /[A=b\tc][D=e]<>"),
        arguments(
            Dialect.LENIENT,
            POST + "Content-Length: 9\r\n" + CHUNKED + "\r\n1 \na\n0\n\n",
            "POST /[Content-Length=9][Transfer-Encoding=chunked]<a>"));
  }

  @ParameterizedTest
  @MethodSource("samples")
  void acceptsOnlyFromItsDialectOn(Dialect first, String input, String transcript) {
    for (Dialect dialect : Dialect.values()) {
      for (int piece = 1; piece <= input.length(); piece++) {
        String found = parse(dialect, input, piece);

        if (dialect.compareTo(first) >= 0) {
          assertThat(found).isEqualTo(transcript);
        } else {
          assertThat(found).startsWith("HPE_");
        }
      }
    }
  }

  @Test
  void nodeRefusesAnUnknownCodingAfterTheHead() {
    assertThat(parse(Dialect.NODE, POST + "Transfer-Encoding: gzip\r\n\r\n", LIMIT))
        .isEqualTo("POST /[Transfer-Encoding=gzip]<HPE_INVALID_TRANSFER_ENCODING");
  }

  @Test
  void tellsHowMuchOfTheInputItRefused() {
    HttpParser parser = HttpParser.forRequests(LIMIT, Dialect.NODE);
    parser.feed(ByteBuffer.wrap((POST + "A: b\r\nbad line\r\n").getBytes(ISO_8859_1)));

    assertThatThrownBy(parser::next).isInstanceOf(ParseException.class);
    assertThat(parser.refusedBytes()).isEqualTo("bad line\r\n".length());
  }

  private static String parse(Dialect dialect, String input, int piece) {
    return Transcript.of(
        HttpParser.forRequests(LIMIT, dialect), input.getBytes(ISO_8859_1), () -> piece);
  }
}

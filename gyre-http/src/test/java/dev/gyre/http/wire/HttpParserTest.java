package dev.gyre.http.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class HttpParserTest {
  private static final int LIMIT = 256;
  private static final String GET = "GET / HTTP/1.1\r\n";
  private static final String POST = "POST / HTTP/1.1\r\n";
  private static final String CHUNKED = POST + "Transfer-Encoding: chunked\r\n\r\n";
  private static final String CHUNKED_HEAD = "POST /[Transfer-Encoding=chunked]<";
  private static final String OK = "HTTP/1.1 200 OK\r\n";

  static Stream<Arguments> wellFormed() {
    return Stream.of(
        arguments("\r\n" + GET + "\r\n" + GET + "\r\n", "GET /<>GET /<>"),
        arguments(GET + "hOsT:  a \t\r\nB:\r\nb: \u00e9\r\n\r\n", "GET /[hOsT=a][B=][b=\u00e9]<>"),
        arguments("M-SEARCH * HTTP/1.0\r\n\r\n", "M-SEARCH * last<>"),
        arguments("GET http://a/b?c HTTP/1.1\r\n\r\n", "GET http://a/b?c<>"),
        arguments("CONNECT [::1]:80 HTTP/1.1\r\n\r\n", "CONNECT [::1]:80<>"),
        arguments(
            "GET / HTTP/1.0\r\nConnection: Keep-Alive\r\n\r\n", "GET /[Connection=Keep-Alive]<>"),
        arguments(GET + "Connection: a , CLOSE\r\n\r\n", "GET / last[Connection=a , CLOSE]<>"),
        arguments(
            GET + "Upgrade: a\r\nConnection: upgrade\r\n\r\n",
            "GET / upgrade[Upgrade=a][Connection=upgrade]<>"),
        arguments(POST + "Content-Length: 03\r\n\r\nabc", "POST /[Content-Length=03]<abc>"),
        arguments(
            CHUNKED + "1;a=b;c=\"d\\\"e\"\r\nx\r\nA\r\n0123456789\r\n0\r\nSum: 1\r\n\r\n",
            CHUNKED_HEAD + "x0123456789>[Sum=1]"),
        arguments("HTTP/1.1 200\r\n\r\nto the end", "200 <to the end>"),
        arguments("HTTP/1.1 304 Same\r\nContent-Length: 9\r\n\r\n", "304 Same[Content-Length=9]<>"),
        arguments("HTTP/1.1 100 Continue\r\n\r\n" + OK + "\r\n", "100 Continue<>200 OK<>"),
        arguments(
            OK + "Transfer-Encoding: gzip\r\n\r\nabc", "200 OK[Transfer-Encoding=gzip]<abc>"));
  }

  /** Each code is the one that Node 24 gives for the same bytes. */
  static Stream<Arguments> refusedByNode() {
    return Stream.of(
        arguments("get /", "HPE_INVALID_METHOD"),
        arguments("\026\003\001", "HPE_INVALID_METHOD"),
        arguments("GET /\u00e9 HTTP/1.1\r\n", "HPE_INVALID_URL"),
        arguments("GET /a\tb", "HPE_INVALID_URL"),
        arguments("GET a:80 HTTP/1.1\r\n", "HPE_INVALID_URL"),
        arguments("GET / HTTX", "HPE_INVALID_CONSTANT"),
        arguments("GET / HTTP/1.2\r\n", "HPE_INVALID_VERSION"),
        arguments("GET / HTTP/1.1\n", "HPE_INVALID_VERSION"),
        arguments("GET / HTTP/1.1\rx", "HPE_STRICT"),
        arguments(GET + "\n", "HPE_INVALID_HEADER_TOKEN"),
        arguments(GET + "\rx", "HPE_STRICT"),
        arguments(GET + "A: b\n", "HPE_CR_EXPECTED"),
        arguments(GET + "A: b\rx", "HPE_LF_EXPECTED"),
        arguments(GET + "A : b\r\n", "HPE_INVALID_HEADER_TOKEN"),
        arguments(GET + " A: b\r\n", "HPE_UNEXPECTED_SPACE"),
        arguments(GET + "A: b\r\n c\r\n", "HPE_INVALID_HEADER_TOKEN"),
        arguments(GET + ": b\r\n", "HPE_INVALID_HEADER_TOKEN"),
        arguments(GET + "A: b\0", "HPE_INVALID_HEADER_TOKEN"),
        arguments(GET + "A: " + "b".repeat(LIMIT), "HPE_HEADER_OVERFLOW"),
        arguments(
            POST + "Content-Length: 1\r\nContent-Length: 1\r\n\r\n",
            "HPE_UNEXPECTED_CONTENT_LENGTH"),
        arguments(POST + "Content-Length: 1, 1\r\n\r\n", "HPE_INVALID_CONTENT_LENGTH"),
        arguments(POST + "Content-Length: +1\r\n\r\n", "HPE_INVALID_CONTENT_LENGTH"),
        arguments(POST + "Content-Length:\r\n\r\n", "HPE_INVALID_CONTENT_LENGTH"),
        arguments(
            POST + "Content-Length: 99999999999999999999\r\n\r\n", "HPE_INVALID_CONTENT_LENGTH"),
        arguments(
            POST + "Content-Length: 1\r\nTransfer-Encoding: chunked\r\n\r\n",
            "HPE_INVALID_TRANSFER_ENCODING"),
        arguments(
            POST + "Transfer-Encoding: chunked\r\nContent-Length: 1\r\n\r\n",
            "HPE_INVALID_CONTENT_LENGTH"),
        arguments(POST + "Transfer-Encoding: gzip\r\n\r\n", "HPE_INVALID_TRANSFER_ENCODING"),
        arguments(
            POST + "Transfer-Encoding: chunked, chunked\r\n\r\n", "HPE_INVALID_TRANSFER_ENCODING"),
        arguments(CHUNKED + "x", "HPE_INVALID_CHUNK_SIZE"),
        arguments(CHUNKED + "1 \r\n", "HPE_INVALID_CHUNK_SIZE"),
        arguments(CHUNKED + "fffffffffffffffff\r\n", "HPE_INVALID_CHUNK_SIZE"),
        arguments(CHUNKED + "1\n", "HPE_CR_EXPECTED"),
        arguments(CHUNKED + "1;\r\n", "HPE_STRICT"),
        arguments(CHUNKED + "1;a=\"\n", "HPE_STRICT"),
        arguments(CHUNKED + "1;" + "a".repeat(LIMIT), "HPE_CHUNK_EXTENSIONS_OVERFLOW"),
        arguments(CHUNKED + "1\r\nab", "HPE_STRICT"),
        arguments(CHUNKED + "1\r\na\n", "HPE_CR_EXPECTED"),
        arguments(CHUNKED + "0\r\nContent-Length: 1\r\n\r\n", "HPE_INVALID_CONTENT_LENGTH"),
        arguments(CHUNKED + "5\r\nab", "HPE_INVALID_EOF_STATE"),
        arguments("HTTP/1.1 20 x", "HPE_INVALID_STATUS"),
        arguments("HTTP/1.1 2000", "HPE_INVALID_STATUS"),
        arguments("HTTP/1.1x", "HPE_INVALID_VERSION"),
        arguments("HTTP/1.1 200 OK\n", "HPE_CR_EXPECTED"));
  }

  /** Node accepts these, and RFC 9112 does not. */
  static Stream<Arguments> refusedByTheRfc() {
    return Stream.of(
        arguments("GET  / HTTP/1.1\r\n\r\n", "HPE_INVALID_URL"),
        arguments("GET /\r\n\r\n", "HPE_INVALID_URL"),
        arguments("GET / HTTP/2.0\r\n\r\n", "HPE_INVALID_VERSION"),
        arguments(POST + "Transfer-Encoding:\r\n\r\n", "HPE_INVALID_TRANSFER_ENCODING"),
        arguments(
            "POST / HTTP/1.0\r\nTransfer-Encoding: chunked\r\n\r\n",
            "HPE_INVALID_TRANSFER_ENCODING"));
  }

  @ParameterizedTest
  @MethodSource("wellFormed")
  void parses(String input, String transcript) {
    assertThat(Transcript.whole(parserFor(input), bytes(input))).isEqualTo(transcript);
  }

  @ParameterizedTest
  @MethodSource({"refusedByNode", "refusedByTheRfc"})
  void refuses(String input, String code) {
    assertThat(Transcript.whole(parserFor(input), bytes(input))).endsWith(code);
  }

  @Test
  void refusesAnotherProtocolBeforeItsLineEnds() {
    HttpParser parser = HttpParser.forRequests(LIMIT);
    parser.feed(ByteBuffer.wrap(bytes("GEX")));

    assertThatThrownBy(parser::next).hasMessageContaining("method");
  }

  @Test
  void skipsTextByWordsAsItDoesByBytes() {
    for (int filler : List.of(0x20, 0x7E, 0x80, 0xFF)) {
      for (int odd = 0; odd < 256; odd++) {
        for (int place = 0; place < 20; place++) {
          byte[] text = new byte[20];
          Arrays.fill(text, (byte) filler);
          text[place] = (byte) odd;

          assertThat(Syntax.skipText(text, 1, 19)).isEqualTo(Syntax.TEXT.skip(text, 1, 19));
        }
      }
    }
  }

  @Test
  void takesAHeadOfExactlyTheLimit() {
    String fitting = GET + "A: " + "b".repeat(LIMIT - GET.length() - 7) + "\r\n\r\n";
    String longer = fitting.replace("A:", "AA:");

    assertThat(Transcript.whole(parserFor(GET), bytes(fitting))).endsWith("<>");
    assertThat(Transcript.whole(parserFor(GET), bytes(longer))).isEqualTo("HPE_HEADER_OVERFLOW");
  }

  @Test
  void anySplitOfAnyInputParsesTheSame() {
    List<String> samples =
        Stream.of(wellFormed(), wellFormed(), wellFormed(), refusedByNode())
            .flatMap(cases -> cases.map(sample -> (String) sample.get()[0]))
            .toList();
    for (long seed = 0; seed < 20_000; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      StringBuilder text = new StringBuilder();
      for (int count = 1 + random.nextInt(4); count > 0; count--) {
        text.append(samples.get(random.nextInt(samples.size())));
      }
      for (int damage = random.nextInt(3); damage > 0; damage--) {
        text.setCharAt(random.nextInt(text.length()), "\r\n :;,\"0aF\0".charAt(random.nextInt(11)));
      }
      String input = text.toString();
      int largest = 1 << random.nextInt(7);

      assertThat(Transcript.of(parserFor(input), bytes(input), () -> 1 + random.nextInt(largest)))
          .as("seed %d", seed)
          .isEqualTo(Transcript.whole(parserFor(input), bytes(input)));
    }
  }

  private static HttpParser parserFor(String input) {
    return input.startsWith("HTTP/")
        ? HttpParser.forResponses(LIMIT)
        : HttpParser.forRequests(LIMIT);
  }

  private static byte[] bytes(String text) {
    return text.getBytes(ISO_8859_1);
  }
}

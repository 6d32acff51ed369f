package dev.gyre.http.websocket;

import static dev.gyre.http.websocket.Wire.bytes;
import static dev.gyre.http.websocket.Wire.hex;
import static dev.gyre.http.websocket.Wire.text;
import static dev.gyre.http.websocket.Wire.utf8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.http.websocket.wire.FrameParser;
import dev.gyre.http.websocket.wire.Frames;
import dev.gyre.http.websocket.wire.Incoming;
import dev.gyre.http.websocket.wire.Role;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FrameParserTest {
  private static final int LIMIT = 100_000;

  @Test
  void readsAndWritesTheExamplesOfTheRfc() {
    assertThat(parse(Role.CLIENT, "8105 48656c6c6f  0103 48656c 8002 6c6f  8905 48656c6c6f"))
        .containsExactly(text("Hello"), text("Hello"), new Incoming.Ping(utf8("Hello")));
    assertThat(parse(Role.SERVER, "8185 37fa213d 7f9f4d5158  8a85 37fa213d 7f9f4d5158"))
        .containsExactly(text("Hello"), new Incoming.Pong(utf8("Hello")));
    assertThat(Frames.plain(Frames.TEXT, utf8("Hello"))).isEqualTo(hex("8105 48656c6c6f"));
    assertThat(Frames.masked(Frames.TEXT, utf8("Hello"), 0x37fa213d))
        .isEqualTo(hex("8185 37fa213d 7f9f4d5158"));
  }

  @ParameterizedTest
  @CsvSource({
    "0, 8200",
    "125, 827d",
    "126, 827e007e",
    "256, 827e0100",
    "65535, 827effff",
    "65536, 827f0000000000010000"
  })
  void lengthsTakeTheirShortestForm(int length, String header) {
    ByteBuffer payload = ByteBuffer.allocate(length);
    String frame = header + "00".repeat(length);
    assertThat(Frames.plain(Frames.BINARY, payload)).isEqualTo(hex(frame));
    assertThat(parse(Role.CLIENT, frame)).containsExactly(new Incoming.Binary(payload));
  }

  @Test
  void controlFramesMayInterruptEvenACharacter() {
    assertThat(
            parse(Role.CLIENT, "0102 e282  8901 ff  0000  8001 ac  0101 e2  8804 03e8 6f6b 8100"))
        .containsExactly(new Incoming.Ping(hex("ff")), text("€"), new Incoming.Close(1000, "ok"));
  }

  /** Each input ends with the byte that gives it away. */
  @ParameterizedTest
  @CsvSource({
    "SERVER, 8105, 1002, not masked",
    "CLIENT, 8185, 1002, is masked",
    "CLIENT, c1, 1002, reserved bit",
    "CLIENT, a1, 1002, reserved bit",
    "CLIENT, 99, 1002, reserved bit",
    "CLIENT, 83, 1002, Opcode 3",
    "CLIENT, 87, 1002, Opcode 7",
    "CLIENT, 8b, 1002, Opcode 11",
    "CLIENT, 8f, 1002, Opcode 15",
    "CLIENT, 09, 1002, fragmented",
    "CLIENT, 897e, 1002, longer than 125",
    "CLIENT, 80, 1002, no message to continue",
    "CLIENT, 0100 81, 1002, inside another",
    "CLIENT, 827e 007d, 1002, shortest form",
    "CLIENT, 827f 000000000000ffff, 1002, shortest form",
    "CLIENT, 827f 8000000000000000, 1002, top bit",
    "CLIENT, 8801 03, 1002, half a code",
    "CLIENT, 8803 03e8 c3, 1007, close reason",
    "CLIENT, 817d c0, 1007, UTF-8",
    "CLIENT, 817d eda0, 1007, UTF-8",
    "CLIENT, 0101 f4 007d 90, 1007, UTF-8",
    "CLIENT, 0100 0002 89, 1007, UTF-8",
    "CLIENT, 0101 c3 8000, 1007, UTF-8",
    "CLIENT, 827f 00000000000186a1, 1009, 100000 bytes",
    "CLIENT, 0201 00 807f 00000000000186a0, 1009, 100000 bytes",
    "CLIENT, 0201 00 807f 7fffffffffffffff, 1009, 100000 bytes"
  })
  void refusesAtTheFirstWrongByte(Role role, String input, int code, String reason) {
    assertThat(parse(role, input.substring(0, input.length() - 2))).isEmpty();
    assertThat(parse(role, input + "8900")).isEqualTo(parse(role, input));
    assertThat(parse(role, input))
        .singleElement()
        .isInstanceOfSatisfying(
            Incoming.Violation.class,
            violation -> {
              assertThat(violation.code()).isEqualTo(code);
              assertThat(violation.reason()).contains(reason);
            });
  }

  @ParameterizedTest
  @ValueSource(ints = {1000, 1003, 1007, 1014, 3000, 4999})
  void acceptsCloseCode(int code) {
    assertThat(parse(Role.CLIENT, "8802%04x".formatted(code)))
        .containsExactly(new Incoming.Close(code, ""));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 999, 1004, 1005, 1006, 1015, 2999, 5000, 65535})
  void refusesCloseCode(int code) {
    assertThat(parse(Role.CLIENT, "8802%04x".formatted(code)))
        .containsExactly(new Incoming.Violation(1002, "Close code " + code + " is not allowed"));
  }

  @Test
  void holdsOnlyWhatHasArrived() {
    FrameParser parser = new FrameParser(Role.CLIENT, 1 << 30);
    assertThat(parser.next(hex("0200" + "0000".repeat(100_000)))).isNull();
    assertThat(parser.heldBytes()).isZero();
    assertThat(parser.next(hex("8001 00"))).isNotNull();
    assertThat(parser.heldBytes()).isZero();
    assertThat(parser.next(hex("827f 0000000040000000 010203"))).isNull();
    assertThat(parser.heldBytes()).isEqualTo(3);
  }

  @Test
  void anySplitParsesTheSameEvenWhenDamaged() {
    Random random = new Random(6455);
    for (int round = 0; round < 1000; round++) {
      Role role = random.nextBoolean() ? Role.SERVER : Role.CLIENT;
      List<Incoming> expected = new ArrayList<>();
      byte[] input = conversation(role, random, expected);
      assertThat(FrameParserFuzz.check(role, LIMIT, input, random)).isEqualTo(expected);
      input[random.nextInt(input.length)] ^= (byte) (1 << random.nextInt(8));
      FrameParserFuzz.check(role, 1 + random.nextInt(600), input, random);
    }
  }

  private static byte[] conversation(Role role, Random random, List<Incoming> expected) {
    var wire = new ByteArrayOutputStream();
    for (int messages = 1 + random.nextInt(4); messages > 0; messages--) {
      String words = "aé€😀".repeat(random.nextInt(40));
      boolean isText = random.nextBoolean();
      ByteBuffer rest = utf8(words);
      int opcode = isText ? Frames.TEXT : Frames.BINARY;
      while (random.nextBoolean()) {
        int size = random.nextInt(rest.remaining() + 1);
        wire.writeBytes(frame(role, opcode, rest.slice(rest.position(), size), random));
        rest.position(rest.position() + size);
        opcode = Frames.CONTINUATION;
        wire.writeBytes(frame(role, Frames.FINAL | Frames.PING, utf8("?" + size), random));
        expected.add(new Incoming.Ping(utf8("?" + size)));
      }
      wire.writeBytes(frame(role, Frames.FINAL | opcode, rest, random));
      expected.add(isText ? text(words) : new Incoming.Binary(utf8(words)));
    }
    return wire.toByteArray();
  }

  private static byte[] frame(Role role, int firstByte, ByteBuffer payload, Random random) {
    ByteBuffer frame =
        role == Role.SERVER
            ? Frames.masked(0, payload, random.nextInt())
            : Frames.plain(0, payload);
    return bytes(frame.put(0, (byte) firstByte));
  }

  private static List<Incoming> parse(Role role, String input) {
    return FrameParserFuzz.check(role, LIMIT, bytes(input), new Random(1));
  }
}

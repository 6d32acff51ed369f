package dev.gyre.http.h2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.http.wire.Output;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class HpackTest {
  private static final List<Field> FIRST =
      List.of(
          new Field(":method", "GET"),
          new Field(":scheme", "http"),
          new Field(":path", "/"),
          new Field(":authority", "www.example.com"));

  @Test
  void agreesWithTheRequestsOfRfc7541() {
    List<Field> second = new ArrayList<>(FIRST);
    second.add(new Field("cache-control", "no-cache"));
    var encoder = new HpackEncoder();
    var decoder = new HpackDecoder();

    assertThat(encoded(encoder, FIRST)).isEqualTo("828684418cf1e3c2e5f23a6ba0ab90f4ff");
    assertThat(encoded(encoder, second)).isEqualTo("828684be5886a8eb10649cbf");
    assertThat(decoder.decode(bytes("828684410f7777772e6578616d706c652e636f6d"), 1000))
        .isEqualTo(FIRST);
    assertThat(decoder.decode(bytes("828684be5886a8eb10649cbf"), 1000)).isEqualTo(second);
  }

  @Test
  void theStaticTableEndsAtSixtyOne() {
    assertThat(new FieldTable().get(16)).isEqualTo(new Field("accept-encoding", "gzip, deflate"));
    assertThat(new FieldTable().get(61).name()).isEqualTo("www-authenticate");
  }

  @Test
  void aSensitiveFieldIsNeverRemembered() {
    var encoder = new HpackEncoder();
    List<Field> secret = List.of(new Field("authorization", "Basic abc", true));

    assertThat(encoded(encoder, secret)).startsWith("1f08").isEqualTo(encoded(encoder, secret));
  }

  @Test
  void malformedBlocksAreRefused() {
    for (String block :
        List.of(
            "80",
            "be",
            "ffffffffff7f",
            "4005",
            "0081ff00",
            "00811e00",
            "0084ffffffff00",
            "3fe21f",
            "8220")) {
      assertThatThrownBy(() -> new HpackDecoder().decode(bytes(block), 1000), block)
          .isInstanceOf(Violation.class);
    }
  }

  @Test
  void aListPastTheLimitStillFillsTheTable() {
    var decoder = new HpackDecoder();

    assertThat(decoder.decode(bytes("4001610162" + "be".repeat(100)), 1000)).isNull();
    assertThat(decoder.decode(bytes("be"), 1000)).containsExactly(new Field("a", "b"));
  }

  @Test
  void anyFieldsComeBackAsTheyWent() {
    var random = new SplittableRandom(7);
    for (int round = 0; round < 2000; round++) {
      byte[] data = new byte[random.nextInt(600)];
      random.nextBytes(data);
      HpackFuzz.fuzzerTestOneInput(data);
    }
  }

  private static String encoded(HpackEncoder encoder, List<Field> fields) {
    var out = new Output(16);
    encoder.encode(fields, out);
    return HexFormat.of().formatHex(out.toArray());
  }

  private static ByteBuffer bytes(String hex) {
    return ByteBuffer.wrap(HexFormat.of().parseHex(hex));
  }
}

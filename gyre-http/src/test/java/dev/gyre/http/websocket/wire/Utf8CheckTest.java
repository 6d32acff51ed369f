package dev.gyre.http.websocket.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import org.junit.jupiter.api.Test;

class Utf8CheckTest {
  @Test
  void judgesUtf8AsTheJdkDoes() {
    var decoder = UTF_8.newDecoder();
    for (int start = 0; start <= 0xFFFF; start++) {
      for (int rest : new int[] {0x4141, 0x8041, 0x80BF, 0xBFC0}) {
        byte[] bytes = ByteBuffer.allocate(4).putInt((start << 16) | rest).array();
        var result = decoder.reset().decode(ByteBuffer.wrap(bytes), CharBuffer.allocate(4), true);
        Utf8Check check = new Utf8Check();
        assertThat(check.accepts(bytes, 0, 4) && check.isBetweenCharacters())
            .isEqualTo(!result.isError());
      }
    }
  }
}

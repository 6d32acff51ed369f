package dev.gyre.loop.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.SystemException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AsciiNameTest {
  @ParameterizedTest
  @CsvSource({
    "Under_Score.example, Under_Score.example",
    "xn--fa-hia.example, xn--fa-hia.example",
    "Bücher.example, xn--bcher-kva.example",
    "bu\u0308cher.example, xn--bcher-kva.example",
    "пример.example, xn--e1afmkfd.example"
  })
  void mapsANameOnWhichOldAndNewRulesAgree(String name, String ascii) {
    assertThat(Dns.asciiName(name)).isEqualTo(ascii);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "faß.example",
        "βόλος.example",
        "क्\u200dष.example",
        "a\u1806b.example",
        "a\u115fb.example",
        "\u04c0.example"
      })
  void refusesANameThatCouldBeAnotherHost(String name) {
    assertThatThrownBy(() -> Dns.asciiName(name))
        .isInstanceOfSatisfying(
            SystemException.class, error -> assertThat(error.code()).isEqualTo(ErrorCode.EINVAL));
  }
}

package dev.gyre.node.env;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class DotEnvTest {
  private static final String TEXT =
      """
      # A=comment
      export PLAIN = two words # and a comment
      no assignment
      EMPTY=
      DOUBLE="a#b\\nc" ignored
      SINGLE='a\\nb'
      LINES=`one
      X=two`
      TWICE=1
      TWICE=2=3
      OPEN="never closed
      """;
  private static final Map<String, String> EXPECTED =
      Map.of(
          "PLAIN", "two words",
          "EMPTY", "",
          "DOUBLE", "a#b\nc",
          "SINGLE", "a\\nb",
          "LINES", "one\nX=two",
          "TWICE", "2=3",
          "OPEN", "\"never closed");

  @Test
  void readsWhatNodeReads() {
    assertThat(DotEnv.parse(TEXT)).isEqualTo(EXPECTED);
  }

  @Test
  void readsAFileSavedOnWindows() {
    assertThat(DotEnv.parse("\uFEFF" + TEXT.strip().replace("\n", "\r\n"))).isEqualTo(EXPECTED);
  }
}

package dev.gyre.http.wire;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HttpDateTest {
  @Test
  void alwaysHasTwoDigitsForTheDayAndShowsTheSeconds() {
    assertThat(HttpDate.of(784_111_777)).isEqualTo("Sun, 06 Nov 1994 08:49:37 GMT");
    assertThat(HttpDate.of(9 * 86_400)).isEqualTo("Sat, 10 Jan 1970 00:00:00 GMT");
  }
}

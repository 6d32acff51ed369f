package dev.gyre.node.jvm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import org.junit.jupiter.api.Test;

class HeapExhaustionTest {
  private static final class Starved {
    static final byte[] TABLE = allocate();

    private static byte[] allocate() {
      throw new OutOfMemoryError("Java heap space");
    }
  }

  @Test
  void isFoundInsideTheErrorOfTheCompiler() {
    Throwable parsing = new IllegalStateException(new OutOfMemoryError());
    assertThat(HeapExhaustion.caused(new AssertionError("compiler", parsing))).isTrue();
  }

  @Test
  void isFoundAtEachUseOfAClassThatCouldNotStart() {
    Throwable first = catchThrowable(() -> assertThat(Starved.TABLE).isEmpty());
    Throwable later = catchThrowable(() -> assertThat(Starved.TABLE).isEmpty());
    assertThat(later).isInstanceOf(NoClassDefFoundError.class);
    assertThat(HeapExhaustion.caused(first)).isTrue();
    assertThat(HeapExhaustion.caused(later)).isTrue();
  }

  @Test
  void isNotFoundInABugWhoseCausesFormARing() {
    Throwable inner = new IllegalStateException("java.lang.OutOfMemoryError");
    Throwable outer = new IllegalArgumentException(inner);
    inner.initCause(outer);
    assertThat(HeapExhaustion.caused(outer)).isFalse();
  }
}

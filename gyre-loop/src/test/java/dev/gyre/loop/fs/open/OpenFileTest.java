package dev.gyre.loop.fs.open;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.backend.FileCalls;
import dev.gyre.loop.backend.Guarded;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class OpenFileTest {
  @Test
  void theDescriptorOutlivesACallThatIsRunningWhenItIsClosed() {
    List<String> log = new ArrayList<>();
    OpenFile[] file = {null};
    FileCalls closesMidCall =
        (FileCalls)
            Proxy.newProxyInstance(
                FileCalls.class.getClassLoader(),
                new Class<?>[] {FileCalls.class},
                (_, _, _) -> {
                  file[0].close();
                  assertThatThrownBy(file[0]::stat).hasMessageStartingWith("EBADF");
                  log.add("read ends");
                  return 1;
                });
    file[0] = new OpenFile(closesMidCall, 7, new Guarded<>(7, _ -> log.add("released")));
    assertThat(file[0].read(ByteBuffer.allocate(1), 0)).isEqualTo(1);
    file[0].close();
    assertThat(log).containsExactly("read ends", "released");
  }
}

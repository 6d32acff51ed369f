package dev.gyre.loop.process;

import static dev.gyre.loop.process.Scripts.outputOf;
import static dev.gyre.loop.process.Scripts.run;
import static dev.gyre.loop.process.Scripts.shell;
import static dev.gyre.loop.process.Scripts.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.BackendKind;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import dev.gyre.loop.io.Pipe;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

class PipeTest {
  @LoopTest
  void aPipeGoesOneWay(EventLoop loop) {
    run(
        loop,
        () -> {
          Pipe.Pair pipe = Pipe.pair(loop);
          assertThat(pipe.writer().read().await()).isNull();
          assertThatThrownBy(() -> pipe.reader().send(UTF_8.encode("x")).await())
              .hasMessageStartingWith("EBADF");
          pipe.reader().close();
          assertThatThrownBy(() -> pipe.writer().send(UTF_8.encode("x")).await())
              .hasMessageStartingWith("EPIPE");
        });
  }

  @LoopTest(simulated = false)
  void aFifoIsAStream(EventLoop loop, @TempDir Path folder) {
    Path fifo = folder.resolve("fifo");
    run(
        loop,
        () -> {
          outputOf(shell(loop, "mkfifo fifo; : >plain").directory(folder));
          if (loop.backend() == BackendKind.NIO) {
            assertThatThrownBy(() -> Pipe.readFifo(loop, fifo)).hasMessageStartingWith("ENOTSUP");
            return;
          }
          assertThatThrownBy(() -> Pipe.readFifo(loop, folder.resolve("plain")))
              .hasMessageStartingWith("EINVAL");
          assertThatThrownBy(() -> Pipe.writeFifo(loop, fifo)).hasMessageStartingWith("ENXIO");
          Pipe reader = Pipe.readFifo(loop, fifo);
          loop.setImmediate(
              () ->
                  loop.setImmediate(
                      () -> {
                        Pipe writer = Pipe.writeFifo(loop, fifo);
                        writer.write("late");
                        writer.end();
                      }));
          assertThat(text(reader)).isEqualTo("late");
        });
  }
}

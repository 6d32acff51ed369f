package dev.gyre.loop.fs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;

final class Fifos {
  private Fifos() {}

  static Path make(Path folder) throws IOException, InterruptedException {
    Path fifo = folder.resolve("fifo");
    assertThat(
            new ProcessBuilder("mkfifo", fifo.toString())
                .redirectErrorStream(true)
                .start()
                .waitFor())
        .isZero();
    return fifo;
  }
}

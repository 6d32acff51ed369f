package dev.gyre.loop.process;

import static dev.gyre.loop.process.Scripts.outputOf;
import static dev.gyre.loop.process.Scripts.run;
import static dev.gyre.loop.process.Scripts.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.BackendKind;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;

class StandardStreamTest {
  @LoopTest(simulated = false)
  void bytesPassFromAFileThroughAPipeToAFile(EventLoop loop, @TempDir Path folder)
      throws IOException {
    byte[] sent = new byte[2 << 20];
    new Random(1).nextBytes(sent);
    Files.write(folder.resolve("in"), sent);
    var copy =
        Guest.in(loop, "eval \"$GUEST\" cat <in | eval \"$GUEST\" cat >out").directory(folder);
    run(loop, () -> outputOf(copy));
    assertThat(folder.resolve("out")).hasBinaryContent(sent);
  }

  @LoopTest(simulated = false)
  void aFifoWhoseWriterHasLeftStillEnds(EventLoop loop, @TempDir Path folder) {
    String script = "mkfifo f; echo early >f & exec <f; wait; eval \"$GUEST\" cat";
    run(
        loop,
        () -> assertThat(outputOf(Guest.in(loop, script).directory(folder))).isEqualTo("early\n"));
  }

  @LoopTest(simulated = false)
  void aSocketServesAsInputAndOutput(EventLoop loop) throws IOException {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.ofLiteral("127.0.0.1"))) {
      String connected =
          "eval \"$GUEST\" flags <>/dev/tcp/127.0.0.1/" + server.getLocalPort() + " >&0";
      Guest.in(loop, "bash -c \"$CONNECTED\"")
          .environment("CONNECTED", connected)
          .stdout(Stdio.IGNORE)
          .start();
      try (Socket peer = server.accept()) {
        peer.getOutputStream().write('x');
        assertThat(peer.getInputStream()).hasContent("blocking\nblocking\n");
      }
    }
    loop.run();
  }

  @LoopTest(simulated = false)
  void inheritedDescriptorsKeepBlocking(EventLoop loop) {
    var guest = Guest.in(loop, "echo | eval \"$GUEST\" flags");
    run(loop, () -> assertThat(outputOf(guest)).isEqualTo("blocking\nblocking\n"));
  }

  @LoopTest(simulated = false)
  void rawModeTakesCtrlCAsAKeyAndIsUndone(EventLoop loop) {
    if (loop.backend() == BackendKind.NIO) {
      assertThatThrownBy(() -> Terminal.of(loop, StandardStream.IN))
          .hasMessageStartingWith("ENOTSUP");
      return;
    }
    String session =
        "stty cols 91 rows 17; was=$(stty -g); eval \"$GUEST\" $ENDING; [ $was = $(stty -g) ] && echo restored";
    run(
        loop,
        () -> {
          for (String ending : List.of("close", "exit", "return")) {
            ChildProcess child =
                Guest.in(loop, "SHELL=/bin/sh script -qec \"$SESSION\" /dev/null")
                    .environment("SESSION", session)
                    .environment("ENDING", ending)
                    .start();
            // The first output says that the terminal is raw.
            String first = UTF_8.decode(child.stdout().read().await()).toString();
            child.stdin().write("\3");
            assertThat(first + text(child.stdout()))
                .as(ending)
                .isEqualTo("91x17\r\nkey 3\r\nrestored\r\n");
          }
        });
  }
}

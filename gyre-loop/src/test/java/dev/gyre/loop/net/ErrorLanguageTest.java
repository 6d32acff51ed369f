package dev.gyre.loop.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gyre.loop.BackendKind;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.SystemException;
import dev.gyre.testing.ExternalTool;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The JDK gives only the system's message for most errors, in the language of the process. */
class ErrorLanguageTest {
  @Test
  void codesAreTheSameInGerman(@TempDir Path folder) throws Exception {
    assumeTrue(
        Files.exists(Path.of("/usr/share/locale/de/LC_MESSAGES/libc.mo"))
            && Files.exists(Path.of("/usr/share/i18n/locales/de_DE")),
        "It needs glibc's locales and translations");
    ExternalTool.named("localedef").run("-i", "de_DE", "-f", "ISO-8859-1", folder + "/de_DE");

    String output =
        ExternalTool.named("env")
            .run(
                "LOCPATH=" + folder,
                "LC_ALL=de_DE",
                "LANGUAGE=de",
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                Failing.class.getName(),
                folder.toString());

    assertThat(output.lines())
        .containsExactly("Ist ein Verzeichnis", "EISDIR", "ENOTDIR", "ELOOP", "EADDRINUSE");
  }

  static final class Failing {
    private Failing() {}

    public static void main(String[] arguments) throws Exception {
      Path folder = Path.of(arguments[0]);
      Path file = Files.createFile(folder.resolve("file"));
      Path ring = Files.createSymbolicLink(folder.resolve("ring"), Path.of("ring"));
      try {
        Files.readString(folder);
      } catch (IOException failure) {
        System.out.println(failure.getMessage());
      }
      try (EventLoop loop = EventLoop.builder().backend(BackendKind.NIO).build()) {
        var taken =
            TcpServer.create(loop, TcpSocket::close)
                .listen(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        List<Runnable> calls =
            List.of(
                () -> loop.files().sync().writeString(folder, ""),
                () -> loop.files().sync().mkdir(file.resolve("below")),
                () -> loop.files().sync().readString(ring));
        for (Runnable call : calls) {
          try {
            call.run();
          } catch (SystemException failure) {
            System.out.println(failure.code());
          }
        }
        TcpServer.create(loop, TcpSocket::close)
            .onError(failure -> System.out.println(failure.code()))
            .listen(taken.address());
        loop.runNoWait();
      }
    }
  }
}

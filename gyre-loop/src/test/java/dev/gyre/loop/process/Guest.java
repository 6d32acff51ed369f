package dev.gyre.loop.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.io.Pipe;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** The Gyre program that tests run as a child. Its argument says what it does. */
public final class Guest {
  private Guest() {}

  /** Runs a shell script in which {@code eval "$GUEST" ROLE} starts this on the same back end. */
  static ChildProcess.Builder in(EventLoop loop, String script) {
    return Scripts.shell(loop, script)
        .environment("JAVA", Path.of(System.getProperty("java.home"), "bin", "java").toString())
        .environment("CLASSPATH", System.getProperty("java.class.path"))
        .environment("GYRE_BACKEND", loop.backend().name().toLowerCase(Locale.ROOT))
        .environment(
            "GUEST",
            "\"$JAVA\" -XX:TieredStopAtLevel=1 --enable-native-access=ALL-UNNAMED "
                + Guest.class.getName());
  }

  public static void main(String[] arguments) {
    try (EventLoop loop = EventLoop.create()) {
      var _ =
          loop.async(
              () -> {
                switch (arguments[0]) {
                  case "echo" -> echo(MessageChannel.toParent(loop).await());
                  case "farewell" -> MessageChannel.toParent(loop).await().send("bye").await();
                  case "cat" -> StandardStream.IN.open(loop).pipe(StandardStream.OUT.open(loop));
                  case "flags" -> reportFlags(loop);
                  default -> readKey(loop, arguments[0]);
                }
              });
      loop.run();
    }
  }

  private static void echo(MessageChannel parent) {
    for (ByteBuffer next = parent.receive().await();
        next != null;
        next = parent.receive().await()) {
      parent.send(next).await();
    }
  }

  private static void reportFlags(EventLoop loop) throws IOException {
    StandardStream.IN.open(loop).read().await();
    Pipe out = StandardStream.OUT.open(loop);
    for (int fd = 0; fd < 2; fd++) {
      String flags = Files.readAllLines(Path.of("/proc/self/fdinfo/" + fd)).get(1);
      boolean blocking = (Integer.parseInt(flags.substring(6).strip(), 8) & 0x800) == 0;
      out.write(blocking ? "blocking\n" : "non-blocking\n");
    }
  }

  private static void readKey(EventLoop loop, String ending) {
    Terminal terminal = Terminal.of(loop, StandardStream.IN).orElseThrow();
    terminal.setRawMode(true);
    Pipe out = StandardStream.OUT.open(loop);
    out.write(terminal.columns() + "x" + terminal.rows() + "\n");
    int key = StandardStream.IN.open(loop).read().await().get();
    out.send(UTF_8.encode("key " + key + "\n")).await();
    if (ending.equals("exit")) {
      System.exit(0);
    } else if (ending.equals("close")) {
      terminal.close();
      Runtime.getRuntime().halt(0);
    }
  }
}

package dev.gyre.loop.process;

import static dev.gyre.loop.Outcomes.resultOf;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.io.ByteSource;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;

/** Short ways to run children from an async function. */
final class Scripts {
  private Scripts() {}

  static void run(EventLoop loop, EventLoop.Action body) {
    resultOf(loop.async(body));
  }

  static ChildProcess.Builder shell(EventLoop loop, String script) {
    return ChildProcess.builder(loop, "/bin/sh", "-c", script).stderr(Stdio.INHERIT);
  }

  static String outputOf(ChildProcess.Builder builder) {
    ChildProcess child = builder.start();
    String output = text(child.stdout());
    child.exit().await();
    return output;
  }

  static String text(ByteSource source) {
    return new String(bytes(source), UTF_8);
  }

  static byte[] bytes(ByteSource source) {
    var all = new ByteArrayOutputStream();
    for (ByteBuffer data = source.read().await(); data != null; data = source.read().await()) {
      byte[] piece = new byte[data.remaining()];
      data.get(piece);
      all.writeBytes(piece);
    }
    return all.toByteArray();
  }
}

package consumer.loop;

import dev.gyre.loop.EventLoop;
import java.nio.file.Path;

public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    try (var loop = EventLoop.create()) {
      loop.async(() -> IO.println("read " + loop.files().readString(Path.of("word.txt")).await()));
      loop.run();
    }
  }
}

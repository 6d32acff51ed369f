package dev.gyre.examples;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.Promise;
import java.nio.file.Path;

/** The order of callbacks inside an I/O callback. order.js is the same in JavaScript. */
final class Order {
  private Order() {}

  static void main() {
    try (var loop = EventLoop.create()) {
      loop.files().stat(Path.of(".")).thenAccept(_ -> loop.nextTick(() -> schedule(loop)));
      loop.run();
    }
  }

  private static void schedule(EventLoop loop) {
    loop.setTimeout(() -> IO.println("5 timer"), 0);
    loop.setImmediate(() -> IO.println("4 immediate"));
    Promise.resolve(loop, "3 promise job").thenAccept(IO::println);
    loop.nextTick(() -> IO.println("2 tick"));
    IO.println("1 this callback");
  }
}

package dev.gyre.bench;

import io.activej.eventloop.Eventloop;
import java.util.Map;

/** The one of the {@link Operations} that is compared with ActiveJ. */
final class ActivejOperations {
  private ActivejOperations() {}

  static void main() {
    Eventloop loop = Eventloop.create();
    loop.keepAlive(true);
    Thread.ofPlatform().daemon().start(loop);
    Operations.serve(Map.of("posts", Operations.postsTo(loop)));
  }
}

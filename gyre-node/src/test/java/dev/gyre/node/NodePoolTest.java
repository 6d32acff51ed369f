package dev.gyre.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NodePoolTest extends InBothPlaces {
  interface Worker {
    String id();

    CompletableFuture<Void> spin();

    CompletableFuture<Void> exit();
  }

  @TempDir Path folder;
  private final Semaphore spinning = new Semaphore(0);

  @Test
  void noCallWaitsBehindAStuckRuntimeAndOneThatEndsIsReplaced() throws Exception {
    BlockingQueue<String> warmed = new LinkedBlockingQueue<>();
    try (var pool =
        builder().pool(2, node -> warmed.add(node.load("./worker.js", Worker.class).id()))) {
      Worker worker = pool.load("./worker.js", Worker.class);
      List<String> first = List.of(warmed.remove(), warmed.remove());
      var stuck = worker.spin();
      spinning.acquire();

      assertThat(Stream.generate(worker::id).limit(20).distinct()).singleElement().isIn(first);
      assertThatThrownBy(worker.exit()::join).cause().isInstanceOf(RuntimeEndedException.class);
      assertThat(worker.id()).isEqualTo(warmed.remove()).isNotIn(first);
      assertThat(stuck).isNotDone();
    }
  }

  @Test
  void callsFailWhenNoRuntimeCanBeReplacedAndWhenThePoolCloses() throws IOException {
    var starts = new AtomicInteger();
    var broken = new IllegalStateException("no more");
    Consumer<NodeRuntime> onlyOnce =
        _ -> {
          if (starts.incrementAndGet() > 1) {
            throw broken;
          }
        };
    Worker worker;
    try (var pool = builder().pool(1, onlyOnce)) {
      worker = pool.load("./worker.js", Worker.class);
      assertThatThrownBy(worker.exit()::join).hasMessageContaining("exit code 0");
      assertThatThrownBy(worker::id).isInstanceOf(RuntimeEndedException.class).hasCause(broken);
    }
    assertThatThrownBy(worker::id).hasMessage("The pool was closed");
  }

  private NodeRuntime.Builder builder() throws IOException {
    Files.writeString(
        folder.resolve("worker.js"),
        """
        exports.id = `${Math.random()}`;
        exports.spin = async () => { await 0; require('spinning').run(); for (;;); };
        exports.exit = () => process.exit();
        """);
    return place.builder().cwd(folder).module("spinning", Runnable.class, spinning::release);
  }
}

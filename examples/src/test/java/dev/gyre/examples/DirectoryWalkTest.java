package dev.gyre.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.examples.DirectoryWalk.Totals;
import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.SystemException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DirectoryWalkTest {
  @TempDir Path root;
  private final List<SystemException> failures = new ArrayList<>();

  @Test
  void theTotalsDoNotDependOnTheNumberOfWalkers() throws IOException {
    for (int i = 0; i < 70; i++) {
      Path inner = Files.createDirectories(root.resolve("outer" + i).resolve("inner"));
      Files.write(inner.resolve("file"), new byte[10]);
      Files.write(inner.resolveSibling("file"), new byte[1]);
      Files.createSymbolicLink(inner.resolve("cycle"), root);
    }
    for (int walkers : new int[] {1, 3, 200}) {
      assertThat(walk(root, walkers)).isEqualTo(new Totals(141, 140, 770));
    }
    assertThat(failures).isEmpty();
  }

  @Test
  void whatCannotBeReadIsReported() {
    assertThat(walk(root.resolve("absent"), 4)).isEqualTo(new Totals(0, 0, 0));
    assertThat(failures).extracting(SystemException::code).containsExactly(ErrorCode.ENOENT);
  }

  private Totals walk(Path from, int walkers) {
    try (var loop = EventLoop.create()) {
      var totals = DirectoryWalk.walk(loop, from, walkers, failures::add).toCompletableFuture();
      loop.run();
      return totals.resultNow();
    }
  }
}

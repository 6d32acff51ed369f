package dev.gyre.sim;

import static dev.gyre.loop.Outcomes.reasonOf;
import static dev.gyre.loop.Outcomes.resultOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.loop.ErrorCode;
import dev.gyre.loop.EventLoop;
import dev.gyre.loop.fs.AsyncFiles;
import dev.gyre.sim.junit.SimulationTest;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

class DiskTest {
  @TempDir Path folder;

  @SimulationTest(seeds = 3)
  void aFaultHitsOneCallUnderOnePathOnOneHostUntilItIsClosed(Simulation sim, EventLoop loop) {
    Path full = folder.resolve("full");
    Path file = full.resolve("file");
    AsyncFiles files = loop.files();
    resultOf(files.mkdir(full));
    try (var _ = sim.host("main").disk().fail("write", full, ErrorCode.ENOSPC)) {
      assertThat(reasonOf(files.writeString(file, "text")))
          .hasMessageStartingWith("ENOSPC: no space left on device, write");
      resultOf(files.writeString(folder.resolve("fuller"), "beside"));
      assertThat(reasonOf(files.copyFile(folder.resolve("fuller"), full.resolve("copy"))))
          .hasMessageStartingWith("ENOSPC");
      resultOf(sim.host("other").loop().files().writeString(file, "other"));
      assertThat(resultOf(files.readString(file))).isEqualTo("other");
    }
    resultOf(files.writeString(file, "text"));
    assertThat(file).hasContent("text");
  }

  @SimulationTest(seeds = 3)
  void aFaultCanBeOccasional(Simulation sim, EventLoop loop) {
    sim.host("main").disk().fail("mkdir", folder, ErrorCode.EIO, 0.5);
    for (int i = 0; i < 100; i++) {
      loop.files().mkdir(folder.resolve("d" + i)).recover(_ -> null);
    }
    loop.run();
    assertThat(loop.files().sync().readdir(folder)).hasSizeBetween(30, 70);
  }

  @SimulationTest(seeds = 1)
  void anUnknownCallIsRefusedWithTheKnownOnes(Simulation sim) {
    assertThatThrownBy(() -> sim.host("main").disk().fail("writeFile", folder, ErrorCode.EIO))
        .hasMessageContainingAll("no file call 'writeFile'", "fsync, ftruncate");
  }
}

package dev.gyre.sim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.fs.SyncFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each seed finds the files as the first did, and nobody else's are lost for that. */
class RestoredFilesTest {
  private final Simulation sim = Simulation.builder().restoreFiles().build(1);
  private final SyncFiles files = sim.loop().files().sync();

  @TempDir Path folder;

  @Test
  void whatARunChangedRemovedOrMadeIsPutBack() throws IOException {
    Path changed = Files.writeString(folder.resolve("changed"), "1");
    Path replaced = Files.writeString(folder.resolve("replaced"), "2");
    Path inner =
        Files.writeString(Files.createDirectory(folder.resolve("removed")).resolve("inner"), "3");
    Path link = Files.createSymbolicLink(folder.resolve("link"), changed);
    var modified = Files.getLastModifiedTime(changed);

    try (sim) {
      files.writeString(link, "through the link");
      files.rename(changed, replaced);
      files.appendString(replaced, " and more");
      files.unlink(link);
      files.unlink(inner);
      files.rmdir(inner.getParent());
      files.mkdirs(folder.resolve("new/deep"));
      files.writeString(folder.resolve("new/deep/file"), "4");
      files.writeString(changed, "again");
    }

    assertThat(folder.toFile().list())
        .containsExactlyInAnyOrder("changed", "replaced", "removed", "link");
    assertThat(changed).hasContent("1");
    assertThat(replaced).hasContent("2");
    assertThat(inner).hasContent("3");
    assertThat(Files.readSymbolicLink(link)).isEqualTo(changed);
    assertThat(Files.getLastModifiedTime(changed)).isEqualTo(modified);
  }

  @Test
  void whatSomebodyElseWroteMeanwhileStays() throws IOException {
    Path edited = Files.writeString(folder.resolve("edited"), "before");

    try (sim) {
      files.writeString(edited, "the run's");
      files.mkdir(folder.resolve("out"));
      files.writeString(folder.resolve("made"), "the run's");
      Files.writeString(edited, "saved in an editor");
      Files.writeString(folder.resolve("made"), "saved in an editor");
      Files.writeString(folder.resolve("out/notes"), "somebody's");
    }

    assertThat(edited).hasContent("saved in an editor");
    assertThat(folder.resolve("made")).hasContent("saved in an editor");
    assertThat(folder.resolve("out/notes")).hasContent("somebody's");
  }
}

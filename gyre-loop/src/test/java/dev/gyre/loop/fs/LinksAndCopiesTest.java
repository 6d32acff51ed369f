package dev.gyre.loop.fs;

import static dev.gyre.loop.Outcomes.reasonOf;
import static dev.gyre.loop.Outcomes.resultOf;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.loop.EventLoop;
import dev.gyre.loop.LoopTest;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class LinksAndCopiesTest {
  @TempDir Path folder;

  @LoopTest
  void makesAndFollowsLinks(EventLoop loop) throws IOException {
    AsyncFiles files = loop.files();
    Path file = Files.writeString(folder.resolve("file"), "text");
    Path hard = folder.resolve("hard");
    Path soft = folder.resolve("soft");
    resultOf(files.link(file, hard));
    assertThat(files.sync().stat(hard).links()).isEqualTo(2);
    assertThat(reasonOf(files.link(file, hard)))
        .hasMessage("EEXIST: file already exists, link '%s' -> '%s'", file, hard);
    resultOf(files.symlink(Path.of("./file"), soft));
    assertThat(resultOf(files.readlink(soft))).isEqualTo(Path.of("./file"));
    assertThat(resultOf(files.realpath(soft))).isEqualTo(file.toRealPath());
    assertThat(reasonOf(files.readlink(file))).hasMessageStartingWith("EINVAL");
    Files.delete(file);
    assertThat(reasonOf(files.realpath(soft))).hasMessageStartingWith("ENOENT");
    resultOf(files.symlink(soft, file));
    assertThat(reasonOf(files.realpath(soft))).hasMessageStartingWith("ELOOP");
  }

  @LoopTest
  void renameReplaces(EventLoop loop) throws IOException {
    Path from = Files.writeString(folder.resolve("from"), "new");
    Path to = Files.writeString(folder.resolve("to"), "old");
    resultOf(loop.files().rename(from, to));
    assertThat(to).hasContent("new");
    assertThat(reasonOf(loop.files().rename(from, to)))
        .hasMessage("ENOENT: no such file or directory, rename '%s' -> '%s'", from, to);
    Path empty = Files.createDirectory(folder.resolve("empty"));
    Path full = Files.createDirectories(folder.resolve("full/inner")).getParent();
    assertThat(reasonOf(loop.files().rename(to, empty))).hasMessageStartingWith("EISDIR");
    assertThat(reasonOf(loop.files().rename(empty, full))).hasMessageStartingWith("ENOTEMPTY");
  }

  @LoopTest
  void copiesContentsAndPermissions(EventLoop loop) throws IOException {
    AsyncFiles files = loop.files();
    byte[] bytes = new byte[300_001];
    new Random(1).nextBytes(bytes);
    Path from = Files.write(folder.resolve("from"), bytes);
    Path to = folder.resolve("to");
    files.sync().chmod(from, 04767);
    resultOf(files.copyFile(from, to));
    assertThat(to).hasBinaryContent(bytes);
    assertThat(files.sync().stat(to).permissions()).isEqualTo(0767);
    Files.writeString(from, "short");
    assertThat(reasonOf(files.copyFile(from, to))).hasMessageStartingWith("EEXIST");
    resultOf(files.copyFile(from, to, REPLACE_EXISTING));
    assertThat(to).hasContent("short");
  }

  @LoopTest
  void copiesAFileThatClaimsNoSize(EventLoop loop) {
    resultOf(loop.files().copyFile(Path.of("/proc/self/status"), folder.resolve("to")));
    assertThat(folder.resolve("to")).content().contains("Threads:");
  }

  @LoopTest
  void aMistakenCopyLosesNothing(EventLoop loop) throws IOException {
    AsyncFiles files = loop.files();
    Path file = Files.writeString(folder.resolve("file"), "text");
    resultOf(
        files.copyFile(file, Files.createLink(folder.resolve("hard"), file), REPLACE_EXISTING));
    assertThat(reasonOf(files.copyFile(folder, file, REPLACE_EXISTING)))
        .hasMessageStartingWith("EISDIR");
    assertThat(reasonOf(files.copyFile(folder.resolve("absent"), file, REPLACE_EXISTING)))
        .hasMessageStartingWith("ENOENT");
    assertThat(reasonOf(files.copyFile(file, file, StandardCopyOption.ATOMIC_MOVE)))
        .isInstanceOf(IllegalArgumentException.class);
    assertThat(file).hasContent("text");
  }

  @LoopTest
  void transfersARange(EventLoop loop) throws IOException {
    AsyncFile from =
        resultOf(loop.files().open(Files.writeString(folder.resolve("from"), "0123456789")));
    for (OpenOption placement : List.of(WRITE, APPEND)) {
      AsyncFile to =
          resultOf(loop.files().open(folder.resolve(placement.toString()), placement, CREATE));
      assertThat(resultOf(from.transferTo(to, 2, 3))).isEqualTo(3);
      assertThat(resultOf(from.transferTo(to, 8, Long.MAX_VALUE))).isEqualTo(2);
      assertThat(to.path()).hasContent("23489");
      assertThat(reasonOf(to.transferTo(from, 0, 1))).hasMessageStartingWith("EBADF");
    }
    assertThat(resultOf(from.read(ByteBuffer.allocate(20)))).isEqualTo(10);
  }
}
